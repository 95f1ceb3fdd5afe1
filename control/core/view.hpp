// Views of column-major matrices and of batches of them. Views own nothing and are passed by value.
#pragma once

#include "control/core/config.hpp"
#include "control/core/index.hpp"

namespace tephra {

/// Where a view's elements live. On the host back end, `device` memory is the host's.
enum class Space : char { host, device };

template <class T, Space Where = Space::device>
struct Matrix {
  T* data;
  Index rows;
  Index cols;
  Index ld;

  TEPHRA_HOST_DEVICE T& operator()(Index i, Index j) const { return data[i + j * ld]; }

  /// The m by n block whose first element is (i, j).
  [[nodiscard]] TEPHRA_HOST_DEVICE Matrix sub(Index i, Index j, Index m, Index n) const {
    return {data + i + j * ld, m, n, ld};
  }
};

template <class T>
using HostMatrix = Matrix<T, Space::host>;

/// `count` device matrices of one shape, found through a pointer array or at a fixed stride.
/// A vector is a matrix of one column. Only device code may index a batch.
template <class T>
struct Batch {
  T* const* pointers;  ///< Null in a strided batch.
  T* base;
  Index stride;
  Index offset;  ///< From each matrix's pointer to the view's first element.
  Index rows;
  Index cols;
  Index ld;
  Index count;

  static Batch from_pointers(T* const* pointers, Index rows, Index cols, Index ld, Index count) {
    return {pointers, nullptr, 0, 0, rows, cols, ld, count};
  }

  /// Matrices that follow one another without padding.
  static Batch packed(T* base, Index rows, Index cols, Index count) {
    return {nullptr, base, rows * cols, 0, rows, cols, rows, count};
  }

  TEPHRA_HOST_DEVICE Matrix<T> operator[](Index b) const {
    return {(pointers != nullptr ? pointers[b] : base + b * stride) + offset, rows, cols, ld};
  }

  /// The m by n block at (i, j) of every matrix.
  [[nodiscard]] Batch sub(Index i, Index j, Index m, Index n) const {
    return {pointers, base, stride, offset + i + j * ld, m, n, ld, count};
  }

  /// What lies below and to the right of (i, j), inclusive, in every matrix.
  [[nodiscard]] Batch tail(Index i, Index j) const { return sub(i, j, rows - i, cols - j); }

  /// Matrices `first` to `first + size - 1`.
  [[nodiscard]] Batch slice(Index first, Index size) const {
    Batch part = *this;
    if (pointers != nullptr) {
      part.pointers += first;
    } else {
      part.base += first * stride;
    }
    part.count = size;
    return part;
  }
};

}  // namespace tephra
