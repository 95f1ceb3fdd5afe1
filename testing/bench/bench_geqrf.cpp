// Times batched QR through the public interface, and judges it against its targets. The shapes are
// the peers'; each is also run in complex, and has its Q formed.
#include <algorithm>

#include "testing/bench/comparison.hpp"
#include "testing/bench/routes.hpp"

namespace tephra::testing {
namespace {

void form_q(const Factorizations& work, magma_queue_t queue) {
  const auto [m, n, ld, count, guard] = work.A().layout();
  require_success(ROUTINES(magma_, orgqr_batched, ungqr_batched)[work.type](
      m, n, n, work.A().pointers(), ld, work.taus(), work.info(), count, queue));
}

double workspace_bytes(const Factorizations& work, magma_queue_t queue) {
  const auto [m, n, ld, count, guard] = work.A().layout();
  Info bytes = -1;
  require_success(MAGMA(geqrf_batched_work)[work.type](m, n, nullptr, ld, nullptr, nullptr, nullptr,
                                                       &bytes, count, queue));
  return static_cast<double>(bytes);
}

void run_shapes(Comparison& comparison, Type type) {
  magma_queue_t queue = comparison.library().queue();
  Factorizations complex(comparison.library(), Routine::geqrf, complex_of(type));
  comparison.time_shapes(type, [&](const Factorizations& real, double ms) {
    complex.reshape(real.A().layout());
    const double complex_ms = complex.verified_ms();
    const double q_ms = real.ms([&] { form_q(real, queue); }, [&] { real.factor(); });
    return Figures{{"complex ms", complex_ms},
                   {"complex rate", (complex.flops() / complex_ms) / (real.flops() / ms)},
                   {"Q ms", q_ms},
                   {"Q cost", q_ms / ms},
                   {"work MB", workspace_bytes(real, queue) / 1e6}};
  });
}

void run_tiny(Comparison& comparison, Type type) {
  Factorizations tiny(comparison.library(), Routine::geqrf, type);
  tiny.reshape({3, 3, 3, comparison.count(270'000)});
  const double ms = tiny.ms([&] {
    tiny.factor();
    form_q(tiny, comparison.library().queue());
  });
  comparison.record(type, tiny.A().layout(), {{"with Q ms", ms}});
}

/// Those with a speed-up under 1.5, though they take over 1.6 times their floor.
double slow_rows(const Comparison& comparison) {
  double slow = 0;
  for (std::size_t i = 0; i < comparison["speed-up"].size(); ++i) {
    slow += comparison["speed-up"][i] >= 1.5 || comparison["over floor"][i] <= 1.6 ? 0 : 1;
  }
  return slow;
}

bool bench(Comparison& comparison) {
  for (const auto run : {run_shapes, run_tiny}) {
    run(comparison, Type::d);
    run(comparison, Type::s);
  }
  comparison.time_mixed_orders();

  using std::ranges::max;
  using std::ranges::min;
  return min({comparison.meets(3, 1),
              at_most(0, "rows under 1.5 and over 1.6 floors", slow_rows(comparison)),
              at_least(1, "least complex rate over real rate", min(comparison["complex rate"])),
              at_most(1.5, "most cost of Q over the factorization's", max(comparison["Q cost"])),
              at_most(1, "ms for 270,000 of 3x3 with Q", max(comparison["with Q ms"]))});
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  using namespace tephra::testing;
  return Comparison::main(Routine::geqrf, argc, argv, bench);
}
