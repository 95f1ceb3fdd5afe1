#include "testing/bench/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "testing/frame/random.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

constexpr const char* synopsis =
    "usage: %s PEERS.csv [OPTION...]\n"
    "  --vendor    also time the vendor's routines on this GPU\n"
    "  --small     small shapes in batches of three, which only exercise the program\n"
    "  --csv FILE  write every figure there\n";

std::string padded(const std::string& cell, const Figure& column) {
  const std::size_t width = std::max<std::size_t>(column.name.size() + 2, 9);
  return std::string(width - std::min(cell.size(), width - 1), ' ') + cell;
}

}  // namespace

int Comparison::main(Routine routine, int argc, char** argv,
                     const std::function<bool(Comparison&)>& bench) {
  const std::string program = "bench_" + name_of(routine);
  Settings settings;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--vendor" || word == "--small") {
      (word == "--small" ? settings.small : settings.vendor) = true;
    } else if (word == "--csv" && i + 1 < argc) {
      settings.csv = argv[++i];
    } else if (settings.peers.empty() && !word.starts_with('-')) {
      settings.peers = word;
    } else {
      settings.peers.clear();
      break;
    }
  }
  if (settings.peers.empty()) {
    std::fprintf(stderr, synopsis, program.c_str());
    return 2;
  }
  try {
    Comparison comparison(routine, settings);
    return bench(comparison) || settings.small ? 0 : 1;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s: %s\n", program.c_str(), failure.what());
    return 2;
  }
}

Comparison::Comparison(Routine routine, const Settings& settings)
    : routine_(routine),
      settings_(settings),
      rows_(read_peers(settings.peers, name_of(routine))),
      sheet_(settings.csv, "routine,precision,m,n,batch,figure,value") {
  if (!library_.on_gpu() && !settings.small) {
    throw std::runtime_error("it needs a GPU, or --small");
  }
  magma_print_environment();
  std::printf("%% speed-ups and floors hold only on the card that %s is for\n",
              settings.peers.c_str());
}

void Comparison::time_shapes(Type type,
                             const std::function<Figures(const Factorizations&, double)>& more) {
  Factorizations work(library_, routine_, type);
  for (const PeerRow& row : rows_) {
    if (row.precision != static_cast<char>(type) || (settings_.small && row.m > 128)) {
      continue;
    }
    work.reshape({row.m, row.n, row.m, count(row.count)});
    const double rival_ms = vendor_ms(work);
    const double ms = work.verified_ms();
    Figures figures{{"ms", ms},
                    {"speed-up", row.peer_ms / ms},
                    {"over floor", ms / row.floor_ms},
                    {"Tflop/s", work.flops() / ms / 1e9},
                    {"vendor ms", rival_ms}};
    std::ranges::copy(more(work, ms), std::back_inserter(figures));
    record(type, work.A().layout(), figures);
  }
}

double Comparison::vendor_ms(const Factorizations& work) const {
  double best = not_a_number;
  if (settings_.vendor && library_.on_gpu()) {
    for (const vendor::Rival& rival : work.rivals()) {
      best = std::fmin(best, work.ms(rival.enqueue));
    }
  }
  return best;
}

void Comparison::time_mixed_orders() {
  time_mixed_orders(Type::d);
  time_mixed_orders(Type::s);
}

void Comparison::time_mixed_orders(Type type) {
  Random random(1);
  std::vector<Info> orders(count(10'000));
  std::ranges::generate(orders, [&] { return 1 + static_cast<Info>(random.below(128)); });

  Factorizations work(library_, routine_, type);
  work.reshape({96, 96, 96, std::ssize(orders)});
  const double fixed_ms = work.verified_ms();
  const double ms_per_flop = fixed_ms / work.flops();
  work.mix(orders);
  const double checked_ms = work.verified_ms();
  Figures figures{{"order 96 ms", fixed_ms},
                  {"mixed ms", checked_ms},
                  {"mixed rate", ms_per_flop * work.flops() / checked_ms}};
  if (routine_ != Routine::geqrf) {
    const double ms = work.ms([&] { work.factor_unchecked(); });
    work.verify();
    figures.push_back({"unchecked ms", ms});
    figures.push_back({"unchecked rate", ms_per_flop * work.flops() / ms});
  }
  record(type, work.A().layout(), figures);
}

void Comparison::record(Type type, BatchLayout shape, const Figures& figures) {
  std::string header;
  std::string cells;
  for (const Figure& figure : figures) {
    const bool measured = !std::isnan(figure.value);
    header += padded(figure.name, figure);
    cells += padded(measured ? to_text(figure.value, std::chars_format::general, 4) : "-", figure);
    recorded_[figure.name].push_back(figure.value);
    if (measured) {
      sheet_.add(name_of(routine_), type, shape.rows, shape.cols, shape.count, figure.name,
                 figure.value);
    }
  }
  if (header != header_) {
    header_ = header;
    std::printf("      m     n    batch%s\n", header.c_str());
  }
  std::printf("%c %5d %5d %8d%s\n", static_cast<char>(type), static_cast<int>(shape.rows),
              static_cast<int>(shape.cols), static_cast<int>(shape.count), cells.c_str());
  std::fflush(stdout);
}

bool Comparison::meets(double mean_target, double least_target) const {
  using std::ranges::min;
  const std::vector<double>& speed_ups = (*this)["speed-up"];
  return min({at_least(mean_target, "geometric mean speed-up", geometric_mean(speed_ups)),
              at_least(least_target, "least speed-up", min(speed_ups)),
              at_least(0.7, "rate of orders 1 to 128 over that at 96", min((*this)["mixed rate"])),
              routine_ == Routine::geqrf ||
                  at_least(0.7, "the same, unchecked", min((*this)["unchecked rate"]))});
}

}  // namespace tephra::testing
