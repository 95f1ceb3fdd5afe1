// What the entry points of the batched BLAS share.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "control/core/view.hpp"
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {

/// An array that the caller passes. One that the work does not use may be null.
struct BlasArray {
  const void* address;
  std::string_view name;
  bool used = true;
};

inline void require_batch(Index count, magma_queue_t queue) {
  require(count >= 0, "batchCount");
  require(queue != nullptr || count == 0, "queue");
}

/// Checks the arrays and calls `work(Queue&)`, unless `extent` is empty.
template <Scalar T, class Work>
void run_blas(magma_queue_t queue, const Batch<T>& extent, std::initializer_list<BlasArray> arrays,
              Work work) {
  require_batch(extent.count, queue);
  if (extent.rows == 0 || extent.cols == 0 || extent.count == 0) {
    return;
  }
  OnQueue on(queue);
  bool wait = false;
  for (const auto& [address, name, used] : arrays) {
    require(address != nullptr || !used, name);
    wait = must_wait_for(*on, {{used ? address : nullptr, name}}) || wait;
  }
  work(*on);
  if (wait) {
    on->sync();
  }
}

/// Each size, with its name, is at least zero.
inline void require_sizes(std::initializer_list<std::pair<Index, std::string_view>> sizes) {
  for (const auto& [size, name] : sizes) {
    require(size >= 0, name);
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
