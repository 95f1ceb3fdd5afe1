// Checks and translations that many entry points share. Each throws BadArgument with `name`.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "control/core/options.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "src/api/boundary.hpp"

namespace tephra::api {

/// Each size, with its name, is at least zero.
void require_sizes(std::initializer_list<std::pair<Index, std::string_view>> sizes);

Op to_op(magma_trans_t trans, std::string_view name);
/// Upper or lower.
Uplo to_uplo(magma_uplo_t uplo, std::string_view name);
Side to_side(magma_side_t side, std::string_view name);
Diag to_diag(magma_diag_t diag, std::string_view name);

/// LAPACK's routines for complex Q take no plain transpose.
template <Scalar T>
Op to_adjoint_or_none(magma_trans_t trans) {
  const Op op = to_op(trans, "trans");
  require(op != Op::transpose || !is_complex<T>, "trans");
  return op == Op::none ? op : Op::adjoint;
}

/// A matrix argument and its leading dimension, checked in that order. It may be null if empty.
template <Space Where, class T>
Matrix<T, Where> to_matrix(Index rows, Index cols, const T* data, std::string_view name, Index ld,
                           std::string_view ld_name) {
  require(data != nullptr || rows == 0 || cols == 0, name);
  require(ld >= greater<Index>(1, rows), ld_name);
  return {const_cast<T*>(data), rows, cols, ld};
}

/// The same for the parameters named A and lda, or dA and ldda if they are on the device.
template <Space Where, class T>
Matrix<T, Where> matrix_a(Index rows, Index cols, const T* data, Index ld) {
  constexpr bool host = Where == Space::host;
  return to_matrix<Where>(rows, cols, data, host ? "A" : "dA", ld, host ? "lda" : "ldda");
}

template <Space Where, class T>
Matrix<T, Where> matrix_b(Index rows, Index cols, const T* data, Index ld) {
  constexpr bool host = Where == Space::host;
  return to_matrix<Where>(rows, cols, data, host ? "B" : "dB", ld, host ? "ldb" : "lddb");
}

/// For parameters that the interface has and we do not need.
template <class... Values>
void ignore(const Values&... /*values*/) {}

}  // namespace tephra::api
