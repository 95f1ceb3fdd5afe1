// Solves and inverses, on both sides of each kernel's largest order.
#include <array>

#include "testing/frame/dense.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/unit/lu/systems.hpp"

namespace tephra::test::lu {
namespace {

constexpr std::array<Index, 11> orders{0, 1, 3, 4, 7, 8, 11, 16, 17, 32, 45};

/// Matrix 1 is singular from its last column. Matrix 2 has pivots whose squares underflow.
template <Scalar T>
void make_hard(Index b, HostMatrix<T> A) {
  using Limits = std::numeric_limits<Real<T>>;
  testing::for_each(A, [&](T& a, Index, Index j) {
    a = b == 1 && j == A.cols - 1 ? T(0) : b == 2 ? a * (Limits::min() / Limits::epsilon()) : a;
  });
}

template <class T>
class LuSolve : public ::testing::Test {
 protected:
  TestQueue queue;
};
TYPED_TEST_SUITE(LuSolve, Scalars);

TYPED_TEST(LuSolve, EveryOpWithAndWithoutInterchanges) {
  using T = TypeParam;
  for (const Index n : orders) {
    for (const bool interchanges : {true, false}) {
      Matrices<T> A(n, n, 3, interchanges ? typename Matrices<T>::Edit{} : make_dominant<T>);
      Record record(n, 3);
      factor(A, record, {}, interchanges);
      for (const Op op : {Op::none, Op::transpose, Op::adjoint}) {
        for (const Index nrhs : {Index{0}, Index{1}, n + 22}) {
          Matrices<T> B(n, nrhs, 3);
          tephra::lu::getrs(*this->queue, op, A.batch(), record.pivoting<T>(interchanges).pivots,
                            B.batch());
          B.fetch();
          for (Index b = 0; b < 3; ++b) {
            EXPECT_LE(testing::solve_residual(op, A.input(b), B.result(b), B.input(b)),
                      4 * epsilon<T>)
                << n << " " << nrhs << " " << static_cast<char>(op) << " " << interchanges;
          }
        }
      }
    }
  }
}

TYPED_TEST(LuSolve, GesvLeavesTheSidesOfASingularMatrix) {
  using T = TypeParam;
  for (const Index n : orders) {
    for (const Index nrhs : {1, 3, 9}) {
      SCOPED_TRACE(::testing::Message() << n << " " << nrhs);
      const Index count = n <= 4 ? 67 : 5;
      Matrices<T> A(n, n, count, make_hard<T>);
      Matrices<T> B(n, nrhs, count);
      Record record(n, count);
      tephra::lu::gesv(*this->queue, A.batch(), record.pivoting<T>(), B.batch());
      A.fetch();
      B.fetch();
      record.fetch();
      EXPECT_TRUE(same_bits(B.input(1), B.result(1)));
      for (Index b = 0; b < count; ++b) {
        expect_factored(A, record, b);
        EXPECT_EQ(record.info()[b], b == 1 ? n : 0);
        if (b != 1) {
          EXPECT_LE(testing::solve_residual(Op::none, A.input(b), B.result(b), B.input(b)),
                    4 * epsilon<T>);
        }
      }
    }
  }
}

TYPED_TEST(LuSolve, InvertsAndKeepsTheFactors) {
  using T = TypeParam;
  for (const Index n : orders) {
    SCOPED_TRACE(n);
    Matrices<T> A(n, n, 5, make_hard<T>);
    Matrices<T> X(n, n, 5, [](Index, HostMatrix<T> M) {
      testing::for_each(M, [](T& a, Index, Index) { a = T(std::nanf("")); });
    });
    Record record(n, 5);
    Record verdict(0, 5);
    factor(A, record);
    tephra::lu::getri(*this->queue, A.batch(), {record.pointers()}, X.batch(),
                      verdict.device_info());
    A.fetch();
    X.fetch();
    verdict.fetch();
    EXPECT_EQ(verdict.info(), (std::vector<Info>{0, static_cast<Info>(n), 0, 0, 0}));
    for (const Index b : {0, 2, 3, 4}) {
      expect_factored(A, record, b);
      EXPECT_LE(testing::inverse_residual(A.input(b), X.result(b)), 4 * epsilon<T>);
    }
  }
}

}  // namespace
}  // namespace tephra::test::lu
