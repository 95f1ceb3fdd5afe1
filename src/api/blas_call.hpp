// What the entry points of the batched BLAS share.
#pragma once

#include <initializer_list>
#include <string_view>

#include "control/core/view.hpp"
#include "src/api/batched_call.hpp"

namespace tephra::api {

/// An array that the caller passes. One that the work does not use may be null.
struct BlasArray {
  const void* address;
  std::string_view name;
  bool used = true;
};

/// Checks the arrays and calls `work(Queue&)`, unless `extent` is empty.
template <Scalar T, class Work>
void run_blas(magma_queue_t queue, const Batch<T>& extent, std::initializer_list<BlasArray> arrays,
              Work work) {
  BatchedCall call(extent.count);
  call.checked(queue);
  if (extent.rows > 0 && extent.cols > 0) {
    for (const auto& [address, name, used] : arrays) {
      call.array(address, name, used);
    }
    call.run(queue, work);
  }
}

/// Views have no constant form, and the BLAS write only to their results.
template <Scalar T>
T* const* writable(T const* const* array) {
  return const_cast<T* const*>(array);
}

/// A triangle, or all of a matrix.
inline Uplo to_part(magma_uplo_t uplo) {
  return uplo == MagmaFull ? Uplo::full : to_uplo(uplo, "uplo");
}

/// Whether a rank-k update is Hermitian or symmetric, which decides how it may transpose.
enum class Symmetry : char { hermitian, symmetric };

template <Scalar T>
Op to_rank_k_op(magma_trans_t trans, Symmetry symmetry) {
  const Op op = to_op(trans, "trans");
  const Op other = symmetry == Symmetry::hermitian ? Op::transpose : Op::adjoint;
  require(!is_complex<T> || op != other, "trans");
  return op;
}

/// The options of trsm and trmm.
struct TriangleOptions {
  Side side;
  Uplo uplo;
  Op op;
  Diag diag;

  TriangleOptions(magma_side_t side_of, magma_uplo_t uplo_of, magma_trans_t trans,
                  magma_diag_t diag_of)
      : side(to_side(side_of, "side")),
        uplo(to_uplo(uplo_of, "uplo")),
        op(to_op(trans, "transA")),
        diag(to_diag(diag_of, "diag")) {}
};

}  // namespace tephra::api
