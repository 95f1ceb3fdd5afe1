#include "src/dense/ldl.hpp"

#include "control/vendor/lapack_pivoted.hpp"
#include "magmablas/ldl/ldl.hpp"
#include "src/dense/triangular.hpp"
#include "src/hybrid/room.hpp"
#include "src/hybrid/staging.hpp"
#include "src/hybrid/triangle.hpp"

namespace tephra::dense {
namespace {

using hybrid::column_at;
using hybrid::Plan;
using hybrid::Temporary;

/// `count` rows of M from `first` on, counted from the last if the factorization starts there.
template <class T>
Matrix<T> rows_of(Uplo uplo, Matrix<T> M, Index first, Index count) {
  return M.sub(uplo == Uplo::upper ? M.rows - first - count : first, 0, count, M.cols);
}

/// Subtracts the Hermitian op(L) op(W)^H from a triangle of C. BLAS has that only at twice the
/// cost, as her2k, so gemm gets all but the blocks on the diagonal.
template <Scalar T>
void subtract_product(Queue& queue, Uplo uplo, Op op, Matrix<T> L, Matrix<T> W, Matrix<T> C) {
  const bool plain = op == Op::none;
  const Index depth = plain ? L.cols : L.rows;
  if (C.rows <= 32 * depth) {
    vendor::her2k<T>(queue, uplo, op, T(-0.5), L, W, 1, C);
    return;
  }
  const auto [C11, off, C22] = hybrid::split(uplo, C, 32);
  const Index k = C11.rows;
  const auto head = [&](Matrix<T> M) { return plain ? M.sub(0, 0, k, depth) : M.columns(0, k); };
  const auto rest = [&](Matrix<T> M) { return plain ? M.tail(k, 0) : M.tail(0, k); };
  const bool lower = uplo == Uplo::lower;
  subtract_product(queue, uplo, op, head(L), head(W), C11);
  vendor::gemm(queue, op, plain ? Op::adjoint : Op::none, T(-1), lower ? rest(L) : head(L),
               lower ? head(W) : rest(W), T(1), off);
  subtract_product(queue, uplo, op, rest(L), rest(W), C22);
}

template <Scalar T>
Info hetrf_on_device(Queue& queue, Index nb, Uplo uplo, Matrix<T> A, Info* ipiv) {
  const Index n = A.rows;
  const Temporary<T> candidates(queue, n, 2);
  const Temporary<T> L(queue, n, nb + 1);
  const Temporary<T> W(queue, n, nb + 1);
  const Temporary<Info> pivots(queue, n);
  const Temporary<ldl::Progress> progress(queue, 1);
  if (nb < n) {
    vendor::prepare_blas(queue);
  }

  backend().fill(progress->data, 0, sizeof(ldl::Progress), queue.stream());
  const ldl::Factorization<T> work{uplo, A, pivots->data, progress->data, *candidates, *L, *W};
  for (const auto [j, jb] : Blocks{n, nb}) {
    const Index end = j + jb;
    const Index left = n - end;
    ldl::factor_panel(queue, work, end);
    subtract_product(queue, uplo, Op::none, rows_of(uplo, *L, end, left),
                     rows_of(uplo, *W, end, left),
                     uplo == Uplo::upper ? A.sub(0, 0, left, left) : A.tail(end, end));
  }
  hybrid::copy(queue, *pivots, column_at<Space::host>(ipiv, n));
  return hybrid::fetch(queue, &progress->data->info);
}

/// `ipiv` on the device, in the form that kernels use. No steps if it is null.
class Steps {
 public:
  Steps(Queue& queue, Uplo uplo, const Info* ipiv, Index n)
      : pivots_(queue, ipiv == nullptr ? 0 : n), steps_(queue, pivots_->rows) {
    hybrid::copy(queue, column_at<Space::host>(const_cast<Info*>(ipiv), pivots_->rows), *pivots_);
    ldl::decode(queue, uplo, pivots_->data, pivots_->rows, steps_->data);
  }

  [[nodiscard]] const ldl::Step* data() const { return steps_->data; }

 private:
  Temporary<Info> pivots_;
  Temporary<ldl::Step> steps_;
};

/// LAPACK's layout interleaves interchanges and multipliers column by column. A copy of a panel
/// separates them, so that BLAS can apply it and the factors are only read.
template <Scalar T>
void hetrs_on_device(Queue& queue, Uplo uplo, Matrix<T> A, const Info* ipiv, Matrix<T> B) {
  const Index n = A.rows;
  const Index nb = lesser(blas_block_size(), n);
  const Temporary<T> buffer(queue, n, nb);
  const Steps steps(queue, uplo, ipiv, n);
  vendor::prepare_blas(queue);
  const ldl::Factors<T> factors{uplo, A, steps.data()};

  struct Parts {
    Matrix<T> L1, L2, B1, B2;
  };
  const auto gather = [&](Index j, Index jb) {
    const Matrix<T> L = buffer->sub(0, 0, n - j, jb);
    ldl::gather_panel(queue, factors, j, L);
    return Parts{rows_of(uplo, L, 0, jb), rows_of(uplo, L, jb, n - j - jb), rows_of(uplo, B, j, jb),
                 rows_of(uplo, B, j + jb, n - j - jb)};
  };

  for (const auto [j, jb] : Blocks{n, nb}) {
    const auto [L1, L2, B1, B2] = gather(j, jb);
    ldl::interchange(queue, factors, {j, jb}, false, B);
    vendor::trsm(queue, Side::left, uplo, Op::none, Diag::unit, T(1), L1, B1);
    vendor::gemm(queue, Op::none, Op::none, T(-1), L2, B1, T(1), B2);
  }
  ldl::divide_by_d(queue, factors, B);
  for (Index j = (n - 1) / nb * nb; j >= 0; j -= nb) {
    const Index jb = lesser(nb, n - j);
    const auto [L1, L2, B1, B2] = gather(j, jb);
    vendor::gemm(queue, Op::adjoint, Op::none, T(-1), L2, B2, T(1), B1);
    vendor::trsm(queue, Side::left, uplo, Op::adjoint, Diag::unit, T(1), L1, B1);
    ldl::interchange(queue, factors, {j, jb}, true, B);
  }
}

}  // namespace

template <Scalar T>
Info hetrf(Queue& queue, Plan plan, Uplo uplo, Matrix<T> A, Info* ipiv) {
  if (A.empty()) {
    return 0;
  }
  if (plan.route != hybrid::Route::cpu && queue.runs_kernels()) {
    return hetrf_on_device(queue, lesser(plan.nb, A.rows), uplo, A, ipiv);
  }
  const hybrid::Mirror<T, Space::device> on_host(queue, A);
  const Info info = lapack::hetrf(uplo, *on_host, ipiv);
  on_host.write_back();
  return info;
}

template <Scalar T>
void hetrs(Queue& queue, Uplo uplo, Matrix<T> factors, const Info* ipiv, Matrix<T> B) {
  if (B.empty()) {
    return;
  }
  if (queue.runs_kernels()) {
    hetrs_on_device(queue, uplo, factors, ipiv, B);
  } else {
    using OnHost = hybrid::Mirror<T, Space::device>;
    lapack::hetrs(uplo, *OnHost(queue, factors), ipiv, *OnHost(queue, B));
  }
}

template <Scalar T>
Info hesv(Queue& queue, Plan plan, Uplo uplo, HostMatrix<T> A, Info* ipiv, HostMatrix<T> B) {
  if (A.empty()) {
    return 0;
  }
  Info info = 0;
  const auto by_device = [&] {
    hybrid::require_room(hybrid::mirror_bytes(A, B));
    hybrid::on_mirrors(queue, uplo, A, B, [&](Matrix<T> dA, Matrix<T> dB) {
      info = hetrf(queue, plan, uplo, dA, ipiv);
      if (info == 0) {
        hetrs(queue, uplo, dA, ipiv, dB);
      }
    });
  };
  if (hybrid::try_on_device(queue, plan.route, by_device)) {
    return info;
  }
  info = lapack::hetrf(uplo, A, ipiv);
  if (info == 0 && !B.empty()) {
    lapack::hetrs(uplo, A, ipiv, B);
  }
  return info;
}

template <Scalar T>
Info hetrf_nopiv(Queue& queue, Index nb, Uplo uplo, Matrix<T> A) {
  const Index n = A.rows;
  const bool lower = uplo == Uplo::lower;
  const Index below = greater<Index>(n - nb, 0);
  const Temporary<T> buffer(queue, lower ? below : nb, lower ? nb : below);
  const Temporary<Info> info(queue, 1);
  if (below > 0) {
    vendor::prepare_blas(queue);
  }

  backend().fill(info->data, 0, sizeof(Info), queue.stream());
  for (const auto [j, jb] : Blocks{n, nb}) {
    const Index end = j + jb;
    const Matrix<T> block = A.sub(j, j, jb, jb);
    const Matrix<T> panel = lower ? A.sub(end, j, n - end, jb) : A.sub(j, end, jb, n - end);
    const Matrix<T> W = buffer->sub(0, 0, panel.rows, panel.cols);
    ldl::factor_block(queue, uplo, block, j, info->data);
    vendor::trsm(queue, lower ? Side::right : Side::left, uplo, Op::adjoint, Diag::unit, T(1),
                 block, panel);
    ldl::split_panel(queue, uplo, block, panel, W);
    subtract_product(queue, uplo, lower ? Op::none : Op::adjoint, panel, W, A.tail(end, end));
  }
  return hybrid::fetch(queue, info->data);
}

template <Scalar T>
void hetrs_nopiv(Queue& queue, Uplo uplo, Matrix<T> factors, Matrix<T> B) {
  const bool lower = uplo == Uplo::lower;
  vendor::trsm(queue, Side::left, uplo, lower ? Op::none : Op::adjoint, Diag::unit, T(1), factors,
               B);
  ldl::divide_by_d<T>(queue, {uplo, factors, nullptr}, B);
  vendor::trsm(queue, Side::left, uplo, lower ? Op::adjoint : Op::none, Diag::unit, T(1), factors,
               B);
}

template <Scalar T>
void inertia(Queue& queue, Uplo uplo, Matrix<T> factors, const Info* ipiv, int* counts) {
  const Steps steps(queue, uplo, ipiv, factors.rows);
  backend().fill(counts, 0, 3 * sizeof(int), queue.stream());
  ldl::count_signs<T>(queue, {uplo, factors, steps.data()}, counts);
}

#define TEPHRA_INSTANTIATE(T)                                                  \
  template Info hetrf(Queue&, Plan, Uplo, Matrix<T>, Info*);                   \
  template void hetrs(Queue&, Uplo, Matrix<T>, const Info*, Matrix<T>);        \
  template Info hesv(Queue&, Plan, Uplo, HostMatrix<T>, Info*, HostMatrix<T>); \
  template Info hetrf_nopiv(Queue&, Index, Uplo, Matrix<T>);                   \
  template void hetrs_nopiv(Queue&, Uplo, Matrix<T>, Matrix<T>);               \
  template void inertia(Queue&, Uplo, Matrix<T>, const Info*, int*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
