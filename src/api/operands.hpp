// What the entry points of the BLAS and the auxiliary routines on one matrix share.
#pragma once

#include <string_view>

#include "src/api/blas_call.hpp"

namespace tephra::api {

/// A device matrix that op turns into a `rows` by `cols` one. It may be null unless it is `used`.
template <Scalar T>
Matrix<T> to_operand(Op op, Index rows, Index cols, const T* data, std::string_view name, Index ld,
                     std::string_view ld_name, bool used = true) {
  if (op != Op::none) {
    std::swap(rows, cols);
  }
  const Matrix<T> checked =
      to_matrix<Space::device>(rows, used ? cols : 0, data, name, ld, ld_name);
  return {checked.data, rows, cols, ld};
}

}  // namespace tephra::api
