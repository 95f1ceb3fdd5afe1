// testing_?gels_batched
#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/q_problem.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours =
    pick<T>(magma_sgels_batched, magma_dgels_batched, magma_cgels_batched, magma_zgels_batched);

Subject subject() {
  return {"gels_batched", precision_of<T>, {"optimality"}};
}

/// |M^H (B - M X)| / (|M| (|M| |X| + |B|)) for M = op(A), which is zero at a solution.
double optimality(Op op, HostMatrix<const T> A, HostMatrix<const T> B, HostMatrix<const T> X) {
  const int exponent = normalizing_exponent(A);
  const bool plain = op == Op::none;
  Dense<Wide<T>> M(plain ? A.rows : A.cols, plain ? A.cols : A.rows);
  Dense<Wide<T>> solution(M.view().cols, B.cols);
  Dense<Wide<T>> residual(M.view().rows, B.cols);
  for_each(M.view(), [&](auto& a, Index i, Index j) {
    a = widen(plain ? A(i, j) : conj(A(j, i)), exponent);
  });
  for_each(solution.view(), [&](auto& x, Index i, Index j) { x = widen(X(i, j), -exponent); });
  for_each(residual.view(), [&](auto& r, Index i, Index j) { r = widen(B(i, j)); });
  const double norm = frobenius_norm(M.view());
  const double scale =
      norm * (norm * frobenius_norm(solution.view()) + frobenius_norm(residual.view()));

  lapack::gemm<Wide<T>>(-1, Op::none, M.view(), Op::none, solution.view(), 1, residual.view());
  lapack::gemm<Wide<T>>(1, Op::adjoint, M.view(), Op::none, residual.view(), 0, solution.view());
  return scale == 0 ? 0 : frobenius_norm(solution.view()) / scale;
}

void test(Trial& trial) {
  const Op op = trial.options().op == Op::none ? Op::none : Op::adjoint;
  Operand<T> A = trial.input<T>();
  const Index longer = greater(A.rows(), A.cols());
  const Index shorter = lesser(A.rows(), A.cols());
  Operand<T> B = trial.random<T>("x", longer, trial.options().nrhs);

  Problem problem;
  problem.operands = {&A, &B};
  const double products = static_cast<double>(B.cols() * shorter * (4 * longer - shorter)) / 2;
  problem.flops = geqrf_flops<T>(longer, shorter) + flops<T>(products, products);
  problem.errors = [&](Index b) {
    return std::vector{optimality(op, A.initial(b), B.initial(b), B.result(b))};
  };
  problem.bounds = {q_bound<T>(trial, longer, shorter)};
  bind_calls(problem, subject(), ours, [&](auto gels) {
    return [&, gels](magma_int_t* info, magma_queue_t queue) {
      return gels(q_trans<T>(op), A.rows(), A.cols(), B.cols(), A.pointers(), A.ld(), B.pointers(),
                  B.ld(), info, A.count(), queue);
    };
  });
  problem.vendor = [&](magma_queue_t queue) { return vendor::gels(op, A, B, queue); };
  problem.cpu = [&](Index b) { lapack::gels(op, A.host(b), B.host(b)); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
