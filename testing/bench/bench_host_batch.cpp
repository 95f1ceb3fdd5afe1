// Times the QR of batches in host memory on each route, and judges the table's choice. With --small
// it runs on any back end, at sizes that only exercise it.
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "testing/bench/peers.hpp"
#include "testing/bench/routes.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/host_batch.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/timing.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

std::array<double, 4> time_routes(RouteTimer& timer, double seconds, BatchLayout layout) {
  const HostBatch input(Type::d, layout);
  const HostBatch tau(Type::d, {layout.cols, 1, layout.cols, layout.count});
  for (Index b = 0; b < layout.count; ++b) {
    generate<double>(input[b], MatrixKind::rands, b);
  }
  const HostBatch A(Type::d, layout);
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
  // The cores' speed wanders, so the routes take turns call by call. Each one's first is checked.
  constexpr std::array routes{"", "gpu", "hybrid", "cpu"};
  const std::function<double()> trusted = [] { return 0.0; };
  std::array<std::vector<double>, routes.size()> times;
  const auto round = [&](const std::function<double()>& check) {
    for (std::size_t i = 0; i < routes.size(); ++i) {
      const auto restore = [&] { A.copy_from(input); };
      times[i].push_back(
          timer.time({routes[i]}, restore, call, check, 10 * epsilon_of(Type::d)).ms);
    }
  };
  round(error);
  for (const double end = magma_wtime() + seconds; magma_wtime() < end;) {
    round(trusted);
  }
  std::array<double, routes.size()> medians{};
  std::ranges::transform(times, medians.begin(), median);
  return medians;
}

bool bench(bool small) {
  const Library library(0);
  if (!library.on_gpu() && !small) {
    throw std::runtime_error("it needs a GPU, or --small");
  }
  // Idle threads of the checks' LAPACK would spin on the cores that are being timed.
  magma_set_lapack_numthreads(1);
  magma_print_environment();
  RouteTimer timer(library, 0);
  std::printf("\ndgeqrf_batched_hybrid, in ms\n%7s %7s %7s %10s %10s %10s %10s\n", "m", "n",
              "batch", "table", "cpu", "gpu", "hybrid");
  double worst = 0;
  for (const auto [m, n, full] : std::to_array<std::array<Info, 3>>({{8, 8, 100000},
                                                                     {32, 32, 10000},
                                                                     {128, 128, 500},
                                                                     {384, 384, 32},
                                                                     {1024, 64, 100},
                                                                     {32, 32, 1000},
                                                                     {32, 32, 300},
                                                                     {128, 128, 10},
                                                                     {8, 8, 2000},
                                                                     {32, 32, 100}})) {
    const Info count = small ? ceil_div<Info>(full, 512) : full;
    const auto [by_table, gpu, hybrid, cpu] = time_routes(timer, small ? 0 : 1, {m, n, m, count});
    std::printf("%7d %7d %7d %10.4g %10.4g %10.4g %10.4g\n", static_cast<int>(m),
                static_cast<int>(n), static_cast<int>(count), by_table, cpu, gpu, hybrid);
    worst = worse(worst, worse(by_table / cpu, by_table / gpu));
  }
  const bool met = at_most(1.1, "most time over the better route", worst);
  return timer.all_right() && (met || small);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  const bool small = argc == 2 && argv[1] == std::string_view("--small");
  if (argc != 1 && !small) {
    std::fputs("usage: bench_host_batch [--small]\n", stderr);
    return 2;
  }
  return tephra::testing::bench(small) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_host_batch: %s\n", failure.what());
  return 2;
}
