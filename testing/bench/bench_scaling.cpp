// Times each family of batched routines on its usual batch and on ten times as many matrices.
#include <magma_v2.h>

#include <cstdio>
#include <exception>
#include <stdexcept>

#include "testing/bench/peers.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/repeated_batch.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

double time(const Library& library, const RepeatedBatch::Call& call, Info n, Index count) {
  const RepeatedBatch batch(library.queue(), n, ceil_div<Index>(count, RepeatedBatch::period));
  const auto run = [&] {
    if (const int status = call.run(batch, static_cast<Info>(count)); status != 0) {
      throw std::runtime_error(describe(status));
    }
    library.wait();
  };
  constexpr double budget_ms = 30;
  return median_ms([&] { batch.restore(); }, run, budget_ms);
}

bool bench() {
  const Library library(0);
  if (!library.on_gpu()) {
    throw std::runtime_error("it needs a GPU");
  }
  magma_print_environment();
  std::puts("routine          n    batch        ms   10 times  ratio");
  double greatest = 0;
  for (const RepeatedBatch::Call& call : RepeatedBatch::calls()) {
    for (const auto& [n, usual] : RepeatedBatch::usual_sizes) {
      if (call.iterates && n > 32) {
        continue;
      }
      const double once = time(library, call, n, usual);
      const double tenfold = time(library, call, n, 10 * Index{usual});
      std::printf("%-12s %5d %8d %9.3f %10.3f %6.2f\n", call.name, static_cast<int>(n),
                  static_cast<int>(usual), once, tenfold, tenfold / once);
      greatest = greater(greatest, tenfold / once);
    }
  }
  return at_most(10, "greatest ratio", greatest);
}

}  // namespace
}  // namespace tephra::testing

int main() try { return tephra::testing::bench() ? 0 : 1; } catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_scaling: %s\n", failure.what());
  return 2;
}
