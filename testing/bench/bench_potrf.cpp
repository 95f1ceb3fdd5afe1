// Times batched Cholesky through the public interface, and judges it against its targets. The
// shapes are the peers'; each is also run on the upper triangle, and in complex.
#include "testing/bench/comparison.hpp"

namespace tephra::testing {
namespace {

void run(Comparison& comparison, Type type) {
  Factorizations upper(comparison.library(), Routine::potrf, type, Uplo::upper);
  Factorizations complex(comparison.library(), Routine::potrf, complex_of(type));
  comparison.time_shapes(type, [&](const Factorizations& lower, double /*ms*/) {
    upper.reshape(lower.A().layout());
    complex.reshape(lower.A().layout());
    return Figures{{"upper ms", upper.verified_ms()}, {"complex ms", complex.verified_ms()}};
  });
}

bool bench(Comparison& comparison) {
  run(comparison, Type::d);
  run(comparison, Type::s);
  comparison.time_mixed_orders();
  return comparison.meets(2.3, 0.97);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  using namespace tephra::testing;
  return Comparison::main(Routine::potrf, argc, argv, bench);
}
