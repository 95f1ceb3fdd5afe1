// Least-squares and least-norm solutions for a batch of matrices of full rank.
#pragma once

#include <cstddef>
#include <optional>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::qr {

/// Solves op(A) X = B as LAPACK's gels does, and leaves its QR or LQ factors in A. B has
/// max(A.rows, A.cols) rows. Any `op` but `none` is the adjoint. All workspace is allocated before
/// any data is touched. It stays within geqrf's bound, or as near as it can to a `limit` in bytes.
template <Scalar T>
void gels(Queue& queue, Op op, Batch<T> A, Batch<T> B, Info* info,
          std::optional<std::size_t> limit = std::nullopt);

}  // namespace tephra::qr
