#include "src/blas/host.hpp"

#include <array>

#include "control/vendor/blas.hpp"
#include "magmablas/common/divisor.hpp"
#include "src/common/host_loop.hpp"

namespace tephra::blas {
namespace {

/// The m by n block at (i, j) of op(A), as it is stored.
template <Scalar T>
HostMatrix<T> block_of(Op op, const Matrix<T>& A, Index i, Index j, Index m, Index n) {
  return on_host(op == Op::none ? A.sub(i, j, m, n) : A.sub(j, i, n, m));
}

/// One matrix of a product.
template <Scalar T>
class HostProduct {
 public:
  HostProduct(const Product<T>& product, Index b)
      : product_(product),
        A_(product.A[b]),
        B_(product.B[b]),
        C_(product.C[b]),
        left_(Strided<T>::of(A_, product.op_a)),
        right_(Strided<T>::of(B_, product.op_b)),
        result_(Strided<T>::of(C_, product.is_gemv ? Op::transpose : Op::none)),
        k_(product.terms(lesser(left_.cols, right_.rows))) {}

  void run() const {
    if (C_.rows == 0 || C_.cols == 0 || product_.is_idle(lesser(left_.cols, right_.rows))) {
      return;
    }
    if (product_.is_gemv && k_ > 0) {
      cpu_blas::gemv<T>(product_.op_a, product_.alpha, on_host(A_), {B_.data, 1, B_.cols, B_.ld},
                        product_.beta, {C_.data, 1, C_.cols, C_.ld});
    } else if (k_ == 0 || left_.rows < C_.rows || right_.cols < C_.cols) {
      for (const auto columns : Blocks{result_.cols, tile}) {
        for (const auto rows : Blocks{result_.rows, tile}) {
          through_tile(rows, columns);
        }
      }
    } else if (product_.uplo == Uplo::full) {
      in_place({0, C_.rows}, {0, C_.cols});
    } else {
      for (const auto [j, n] : Blocks{C_.cols, tile}) {
        const Index top = lesser(j, C_.rows);
        const Index bottom = lesser(j + n, C_.rows);
        through_tile({top, bottom - top}, {j, n});
        in_place(product_.uplo == Uplo::upper ? Range{0, top} : Range{bottom, C_.rows - bottom},
                 {j, n});
      }
    }
  }

 private:
  using Range = Blocks::Block;
  static constexpr Index tile = 32;

  void gemm(Index i, Index j, T alpha, T beta, HostMatrix<T> to) const {
    if (to.rows > 0 && to.cols > 0 && k_ > 0) {
      cpu_blas::gemm(product_.op_a, product_.op_b, alpha,
                     block_of(product_.op_a, A_, i, 0, to.rows, k_),
                     block_of(product_.op_b, B_, 0, j, k_, to.cols), beta, to);
    }
  }

  void in_place(Range rows, Range columns) const {
    gemm(rows.first, columns.first, product_.alpha, product_.beta,
         on_host(C_.sub(rows.first, columns.first, rows.size, columns.size)));
  }

  /// For a block that the diagonal crosses, or that the factors do not fill.
  void through_tile(Range rows, Range columns) const {
    std::array<T, tile * tile> storage;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const HostMatrix<T> sums{storage.data(), lesser(rows.size, left_.rows - rows.first),
                             lesser(columns.size, right_.cols - columns.first), tile};
    gemm(rows.first, columns.first, T(1), T(0), sums);
    for (Index c = 0, j = columns.first; c < columns.size; ++c, ++j) {
      for (Index r = 0, i = rows.first; r < rows.size; ++r, ++i) {
        if (is_in(product_.uplo, i, j)) {
          const T sum = k_ > 0 && r < sums.rows && c < sums.cols ? sums(r, c) : T(0);
          result_(i, j) =
              product_.combine(sum, k_, product_.reads_c() ? result_(i, j) : T(0), i == j);
        }
      }
    }
  }

  const Product<T>& product_;
  Matrix<T> A_;
  Matrix<T> B_;
  Matrix<T> C_;
  Strided<T> left_;
  Strided<T> right_;
  Strided<T> result_;
  Index k_;
};

/// Tuned libraries multiply by the reciprocals of the diagonal, whether or not those exist.
template <Scalar T>
bool has_extreme_diagonal(const Strided<T>& L) {
  for (Index i = 0; i < L.rows; ++i) {
    if (Divisor<T>::is_extreme(L(i, i))) {
      return true;
    }
  }
  return false;
}

template <Scalar T>
void substitute(T alpha, const LowerLeft<T>& system) {
  const auto& [L, B] = system;
  for (Index v = 0; v < B.cols; ++v) {
    for (Index i = 0; i < L.rows; ++i) {
      T sum = alpha * B(i, v);
      for (Index j = 0; j < i; ++j) {
        sum -= L.value(i, j) * B(j, v);
      }
      B(i, v) = Divisor<T>::of(L.value(i, i)).divide(sum);
    }
  }
}

}  // namespace

template <Scalar T>
void multiply_on_host(const Product<T>& product) {
  for_each_on_host(product.C.count, [&](Index b) { HostProduct<T>(product, b).run(); });
}

template <Scalar T>
void sweep_on_host(const Triangular<T>& problem) {
  const bool solving = problem.action == Action::solve;
  for_each_on_host(problem.B.count, [&](Index b) {
    const Matrix<T> A = problem.A[b];
    const Matrix<T> B = problem.B[b];
    if (A.empty() || B.empty()) {
      return;
    }
    const LowerLeft<T> system = problem.lower_left(A, B);
    const Index n = system.L.rows;
    if (solving && problem.diag == Diag::non_unit && has_extreme_diagonal(system.L)) {
      substitute(problem.alpha, system);
      return;
    }
    const Matrix<T> vectors =
        problem.side == Side::left ? B.sub(0, 0, n, B.cols) : B.sub(0, 0, B.rows, n);
    (solving ? cpu_blas::trsm<T> : cpu_blas::trmm<T>)(problem.side, problem.uplo, problem.op,
                                                      problem.diag, problem.alpha, on_host(A),
                                                      on_host(vectors));
  });
}

#define TEPHRA_INSTANTIATE(T)                        \
  template void multiply_on_host(const Product<T>&); \
  template void sweep_on_host(const Triangular<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
