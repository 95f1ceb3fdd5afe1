// Times the routines on one matrix through the public interface, and judges them against their
// targets: cuSOLVER, timed here, and the peers' rows with a batch of 1.
//
// Each shape is also timed on every route and several block sizes, for control/tuning. A row ends
// with the best of those. With --small it runs on any back end, at sizes that only exercise it, and
// the CPU's route stands in for cuSOLVER if that is absent.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "testing/bench/peers.hpp"
#include "testing/bench/system.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/host_batch.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/timing.hpp"
#include "testing/frame/widened.hpp"
#include "testing/unit/support/setting.hpp"

namespace tephra::testing {
namespace {

using enum Factorization;

constexpr Info largest = 32768;
constexpr Size tall{262144, 256};

/// What the environment forces. An empty route, or a block size of 0, is left to the table.
struct Choice {
  const char* route;
  int nb;
};

constexpr Choice table{"", 0};
constexpr auto choices = std::to_array<Choice>({{"cpu", 0},
                                                {"hybrid", 128},
                                                {"hybrid", 256},
                                                {"hybrid", 512},
                                                {"gpu", 32},
                                                {"gpu", 64},
                                                {"gpu", 128},
                                                {"gpu", 256},
                                                {"gpu", 512},
                                                {"vendor", 0}});

std::string name_of(Choice choice) {
  const std::string route = *choice.route == '\0' ? "table" : choice.route;
  return choice.nb == 0 ? route : route + '/' + std::to_string(choice.nb);
}

const char* name_of(Factorization kind) {
  constexpr std::array names{"getrf", "potrf", "geqrf", "geqp3", "sytrf"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Leaves out what would take long and cannot win. `work` is m n min(m, n).
bool is_worth_timing(Choice choice, Factorization kind, double work) {
  const std::string_view route = choice.route;
  const bool narrow_panels = kind == geqp3 || kind == sytrf;
  if (route == "cpu" || route == "hybrid") {
    return work <= std::pow(route == "cpu" || narrow_panels ? 2048 : 8192, 3);
  }
  return narrow_panels ? choice.nb <= 128
                       : choice.nb == 0 || choice.nb >= 128 || work <= std::pow(8192, 3);
}

/// NaN stands for what did not run or was wrong.
struct Result {
  double ms = not_a_number;
  double error = not_a_number;
};

/// The larger, or NaN if either is, so that a row without a time misses its target.
double worse(double a, double b) {
  return std::isnan(b) ? b : greater(a, b);
}

struct Timings {
  Type type;
  Factorization kind;
  Size size;
  double cusolver_ms;
  double table_ms;
  double own_panels_ms;  ///< The best of the route `gpu`.
};

class Bench {
 public:
  Bench(const Library& library, bool small)
      : library_(library), shrink_(small ? 128 : 1), budget_ms_(small ? 0 : 150) {}

  /// Returns whether every result was right and, at full size, every target met.
  bool run(const std::string& peers) {
    for (const Type type : {Type::d, Type::s}) {
      System system(type, library_.queue(), Index{shrunk(largest)} * shrunk(largest),
                    shrunk(tall.m));
      survey_device(system);
      if (type == Type::d) {
        survey_host(system);
        time_refinement(system);
      }
    }
    time_host_batches();

    judge_against_cusolver();
    judge_against_peers(peers, getrf);
    judge_against_peers(peers, geqrf);
    judge(
        at_most(417, "dgeqp3_gpu of order 4096, ms", find(Type::d, geqp3, {4096, 4096}).table_ms));
    return failures_ == 0 && (misses_ == 0 || shrink_ != 1);
  }

 private:
  [[nodiscard]] Info shrunk(Index size) const { return static_cast<Info>(ceil_div(size, shrink_)); }
  void judge(bool met) { misses_ += met ? 0 : 1; }

  static void require_success(int status) {
    if (status != MAGMA_SUCCESS) {
      throw std::runtime_error("a call returned " + describe(status));
    }
  }

  /// Times `call`, and then has `error` judge it. A failure is reported, and the run goes on.
  Result time(Choice choice, const std::function<void()>& prepare, const std::function<int()>& call,
              const std::function<double()>& error, double bound) {
    try {
      Result result;
      {
        const int nb = shrink_ == 1 ? choice.nb : choice.nb / 8;
        const test::Setting route("MAGMA_ROUTE", choice.route);
        const test::Setting block("MAGMA_BLOCK_SIZE", nb == 0 ? "" : std::to_string(nb));
        result.ms = median_ms(
            prepare,
            [&] {
              require_success(call());
              library_.wait();
            },
            budget_ms_);
      }
      result.error = error();
      if (result.error <= bound) {
        return result;
      }
      std::fprintf(stderr, "%s: the error is %.2e, and the bound is %.2e\n",
                   name_of(choice).c_str(), result.error, bound);
    } catch (const std::runtime_error& failure) {
      std::fprintf(stderr, "%s: %s\n", name_of(choice).c_str(), failure.what());
    }
    ++failures_;
    return {};
  }

  /// Its error may be 10 times that of `reference`, or of a rounding.
  Result time(System& system, Choice choice, const std::function<int()>& call,
              const std::function<int()>& solve, double reference) {
    const auto error = [&] {
      require_success(solve());
      return system.backward_error();
    };
    return time(
        choice, [&] { system.restore(); }, call, error,
        10 * greater(reference, epsilon_of(system.type)));
  }

  /// The factorization by cuSOLVER, and its solve if that is asked for.
  Result time_rival(System& system, bool solving) {
    if (!library_.on_gpu()) {
      return time(
          system, {"cpu", 0}, [&] { return system.factor(); }, [&] { return system.solve(); },
          HUGE_VAL);
    }
    vendor::Rival rival;  // The first run, which is not timed, makes it.
    const auto call = [&] {
      if (!rival.enqueue) {
        rival = system.rival(solving);
      }
      rival.enqueue();
      return MAGMA_SUCCESS;
    };
    const auto solve = [&] {
      system.adopt_rival_factors();
      return solving ? MAGMA_SUCCESS : system.solve();
    };
    return time(system, table, call, solve, HUGE_VAL);
  }

  static void print_headings(const char* title, const char* first) {
    std::printf("\n%s, in ms\n%-22s %10s %10s", title, "", first, "table");
    for (const Choice choice : choices) {
      std::printf(" %10s", name_of(choice).c_str());
    }
    std::puts("  best");
  }

  static void print_time(double ms) {
    std::isnan(ms) ? std::printf(" %10s", "-") : std::printf(" %10.4g", ms);
  }

  /// Prints one row.
  Timings survey(System& system, Factorization kind, Size size, Space home) {
    system.reshape(kind, shrunk(size.m), shrunk(size.n), home);
    const auto time_ours = [&](Choice choice, double reference) {
      return time(
          system, choice, [&] { return system.factor(); }, [&] { return system.solve(); },
          reference);
    };
    const Result rival = home == Space::host ? time_ours({"cpu", 0}, HUGE_VAL)
                         : kind == geqp3     ? Result{}
                                             : time_rival(system, false);
    const double reference =
        std::isnan(rival.error) ? std::sqrt(size.n) * epsilon_of(system.type) : rival.error;
    Timings row{system.type, kind, size, rival.ms, time_ours(table, reference).ms, not_a_number};

    std::vector<double> times;
    Choice best = table;
    double best_ms = HUGE_VAL;
    for (const Choice choice : choices) {
      const double work = 1.0 * size.m * size.n * size.n;
      const double ms =
          is_worth_timing(choice, kind, work) ? time_ours(choice, reference).ms : not_a_number;
      times.push_back(ms);
      if (ms < best_ms) {
        best = choice;
        best_ms = ms;
      }
      if (choice.route == std::string_view("gpu")) {
        row.own_panels_ms = std::fmin(row.own_panels_ms, ms);
      }
    }

    std::printf("%c%s %7d %7d", static_cast<char>(system.type), name_of(kind), shrunk(size.m),
                shrunk(size.n));
    print_time(row.cusolver_ms);
    print_time(row.table_ms);
    std::ranges::for_each(times, print_time);
    std::printf("  %s\n", name_of(best).c_str());
    return row;
  }

  void survey_device(System& system) {
    print_headings("Matrices on the device", "cuSOLVER");
    for (const Factorization kind : {getrf, potrf, geqrf, geqp3, sytrf}) {
      for (const Info n : {256, 384, 512, 1024, 1500, 2048, 4096, 6000, 8192, 16384, largest}) {
        if (n <= (kind == geqp3 ? 4096 : kind == sytrf ? 8192 : largest)) {
          rows_.push_back(survey(system, kind, {n, n}, Space::device));
        }
      }
    }
    rows_.push_back(survey(system, geqrf, tall, Space::device));
  }

  /// For the size from which a host matrix is worth the copies.
  void survey_host(System& system) {
    print_headings("Matrices on the host", "CPU");
    for (const Factorization kind : {getrf, potrf, geqrf, geqp3, sytrf}) {
      for (const Info n : {256, 512, 1024, 2048}) {
        survey(system, kind, {n, n}, Space::host);
      }
    }
  }

  void time_refinement(System& system) {
    const Info n = shrunk(16384);
    system.reshape(getrf, n, n);
    const Result rival = time_rival(system, true);
    std::printf("\nSolves of order %d\n%-22s %10.4g ms, backward error %.1e\n", n,
                "cuSOLVER in double", rival.ms, rival.error);
    for (const Choice choice : {Choice{"gpu", 256},
                                {"gpu", 512},
                                {"gpu", 1024},
                                {"vendor", 256},
                                {"vendor", 512},
                                {"vendor", 1024},
                                table}) {
      Info iterations = 0;
      const Result ours = time(
          system, choice, [&] { return system.solve_by_refinement(iterations); },
          [] { return MAGMA_SUCCESS; }, rival.error);
      std::printf("dsgesv %-15s %10.4g ms, backward error %.1e, iter %d\n", name_of(choice).c_str(),
                  ours.ms, ours.error, iterations);
      if (choice.nb == table.nb) {
        judge(at_least(1.5, "dsgesv, speed-up", rival.ms / ours.ms));
        judge(at_most(2, "dsgesv, backward error over cuSOLVER's", ours.error / rival.error));
      }
    }
  }

  void time_host_batches() {
    std::printf("\ndgeqrf_batched_hybrid, in ms\n%7s %7s %7s %10s %10s %10s %10s\n", "m", "n",
                "batch", "table", "cpu", "gpu", "hybrid");
    double worst = 0;
    for (const auto [m, n, count] : std::to_array<std::array<Info, 3>>({{8, 8, 400000},
                                                                        {32, 32, 40000},
                                                                        {128, 128, 2500},
                                                                        {512, 512, 200},
                                                                        {1024, 64, 500},
                                                                        {32, 32, 100}})) {
      const auto [by_table, cpu, gpu, hybrid] = time_host_batch({m, n, m, shrunk(count)});
      std::printf("%7d %7d %7d %10.4g %10.4g %10.4g %10.4g\n", m, n, shrunk(count), by_table, cpu,
                  gpu, hybrid);
      worst = worse(worst, worse(by_table / cpu, by_table / gpu));
    }
    judge(at_most(1.1, "host batch, most time over the better route", worst));
  }

  std::array<double, 4> time_host_batch(BatchLayout layout) {
    const HostBatch input(Type::d, layout);
    const HostBatch tau(Type::d, {layout.cols, 1, layout.cols, layout.count});
    for (Index b = 0; b < layout.count; ++b) {
      generate<double>(input[b], MatrixKind::rands, b);
    }
    HostBatch A = input;
    std::vector<Info> info(layout.count);
    const auto call = [&] {
      const AnyMatrix first = A[0];
      return magma_dgeqrf_batched_hybrid(first.rows, first.cols, first.data, first.ld,
                                         layout.stride(), tau[0].data, layout.cols, info.data(),
                                         static_cast<Info>(layout.count));
    };
    const auto error = [&] {
      double sum = 0;
      for (const Index b : {Index{0}, layout.count / 2, layout.count - 1}) {
        sum += qr_errors<double>(input[b], A[b], tau[b].data).residual / 3;
      }
      return sum;
    };
    const auto on = [&](const char* route) {
      return time({route, 0}, [&] { A = input; }, call, error, 10 * epsilon_of(Type::d)).ms;
    };
    return {on(""), on("cpu"), on("gpu"), on("hybrid")};
  }

  [[nodiscard]] const Timings& find(Type type, Factorization kind, Size size) const {
    const auto row = std::ranges::find_if(rows_, [&](const Timings& timed) {
      return timed.type == type && timed.kind == kind && timed.size == size;
    });
    if (row == rows_.end()) {
      throw std::runtime_error("the peers have a shape that was not timed");
    }
    return *row;
  }

  void judge_against_cusolver() {
    std::puts("");
    for (const Factorization kind : {getrf, potrf, geqrf, sytrf}) {
      double worst = 0;
      for (const Timings& row : rows_) {
        worst = worse(worst, row.kind == kind ? (row.table_ms - 0.03) / row.cusolver_ms : 0);
      }
      const std::string what = name_of(kind);
      judge(at_most(1.05, (what + ", most (ms - 0.03) over cuSOLVER's").c_str(), worst));
    }
  }

  /// The targets are for our own panels, and are met only if the table also chooses that well.
  void judge_against_peers(const std::string& path, Factorization kind) {
    const std::string name = name_of(kind);
    std::vector<double> by_table;
    std::vector<double> by_own_panels;
    for (const PeerRow& peer : read_peers(path, name, Peers::single)) {
      const Timings& row = find(static_cast<Type>(peer.precision), kind, {peer.m, peer.n});
      by_table.push_back(peer.peer_ms / row.table_ms);
      by_own_panels.push_back(peer.peer_ms / row.own_panels_ms);
      if (row.size == tall) {
        judge(at_least(3, "tall geqrf, speed-up by the table", by_table.back()));
        judge(at_least(3, "tall geqrf, speed-up by our best panels", by_own_panels.back()));
      }
    }
    judge(at_least(1.4, (name + ", mean speed-up by the table").c_str(), geometric_mean(by_table)));
    judge(at_least(1.4, (name + ", mean speed-up by our best panels").c_str(),
                   geometric_mean(by_own_panels)));
  }

  const Library& library_;
  Index shrink_;
  double budget_ms_;
  std::vector<Timings> rows_;
  int failures_ = 0;
  int misses_ = 0;
};

bool bench(const std::string& peers, bool small) {
  // A wrong path should end the run before the timings, not after them.
  read_peers(peers, "getrf", Peers::single);
  const Library library(0);
  if (!library.on_gpu() && !small) {
    throw std::runtime_error("it needs a GPU, or --small");
  }
  magma_print_environment();
  if (small) {
    std::puts("The sizes are 128 times smaller than the targets', so the verdicts do not count.");
  }
  return Bench(library, small).run(peers);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  const bool small = argc == 3 && argv[1] == std::string_view("--small");
  if (argc != 2 && !small) {
    std::fputs("usage: bench_dense [--small] PEERS.csv\n", stderr);
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  return tephra::testing::bench(argv[argc - 1], small) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_dense: %s\n", failure.what());
  return 2;
}
