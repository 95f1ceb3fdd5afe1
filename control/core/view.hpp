// Views of column-major matrices and of batches of them. Views own nothing and are passed by value.
#pragma once

#include "control/core/config.hpp"
#include "control/core/index.hpp"

namespace tephra {

/// Where a view's elements live. On the host back end, `device` memory is the host's.
enum class Space : char { host, device };

/// As in BLAS, `data` is the lowest address, so a negative `inc` puts the first element last.
template <class T, Space Where = Space::device>
struct Vector {
  T* data;
  Index size;
  Index inc;
};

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

  /// What lies below and to the right of (i, j), inclusive.
  [[nodiscard]] TEPHRA_HOST_DEVICE Matrix tail(Index i, Index j) const {
    return sub(i, j, rows - i, cols - j);
  }

  [[nodiscard]] TEPHRA_HOST_DEVICE Matrix columns(Index j, Index n) const {
    return sub(0, j, rows, n);
  }

  [[nodiscard]] Vector<T, Where> column(Index j) const { return {data + j * ld, rows, 1}; }
  [[nodiscard]] Vector<T, Where> row(Index i) const { return {data + i, cols, ld}; }
  [[nodiscard]] TEPHRA_HOST_DEVICE bool empty() const { return rows == 0 || cols == 0; }
};

template <class T>
using HostMatrix = Matrix<T, Space::host>;

/// `count` device matrices, found through a pointer array or at a fixed stride. A vector is a
/// matrix of one column. Only device code may index a batch.
///
/// In a variable-size batch, `rows` and `cols` are upper bounds, and each matrix shows the part of
/// the view that it has, which may be none. So a blocked algorithm runs as if all were that large.
template <class T>
struct Batch {
  T* const* pointers = nullptr;  ///< Null in a strided batch.
  T* base = nullptr;
  Index stride = 0;
  Index rows = 0;
  Index cols = 0;
  Index ld = 0;
  Index count = 0;
  Index first_row = 0;  ///< Where the view starts in each matrix.
  Index first_col = 0;
  const Info* rows_of = nullptr;  ///< Device arrays, each null unless that size varies.
  const Info* cols_of = nullptr;
  const Info* ld_of = nullptr;

  static Batch from_pointers(T* const* pointers, Index rows, Index cols, Index ld, Index count) {
    return {pointers, nullptr, 0, rows, cols, ld, count};
  }

  static Batch strided(T* base, Index stride, Index rows, Index cols, Index ld, Index count) {
    return {nullptr, base, stride, rows, cols, ld, count};
  }

  /// Matrices that follow one another without padding.
  static Batch packed(T* base, Index rows, Index cols, Index count) {
    return strided(base, rows * cols, rows, cols, rows, count);
  }

  static Batch of(Matrix<T> A) { return strided(A.data, 0, A.rows, A.cols, A.ld, 1); }

  static Batch variable(T* const* pointers, const Info* rows_of, const Info* cols_of,
                        const Info* ld_of, Index most_rows, Index most_cols, Index count) {
    return {pointers, nullptr, 0, most_rows, most_cols, 0, count, 0, 0, rows_of, cols_of, ld_of};
  }

  [[nodiscard]] TEPHRA_HOST_DEVICE bool varies() const {
    return rows_of != nullptr || cols_of != nullptr || ld_of != nullptr;
  }

  TEPHRA_HOST_DEVICE Matrix<T> operator[](Index b) const {
    const auto part = [b](const Info* size_of, Index first, Index most) {
      return size_of == nullptr ? most : lesser(greater<Index>(size_of[b] - first, 0), most);
    };
    const Index own_ld = ld_of == nullptr ? ld : ld_of[b];
    return {origin(b) + first_row + first_col * own_ld, part(rows_of, first_row, rows),
            part(cols_of, first_col, cols), own_ld};
  }

  /// The same, where the batch is known not to vary: the sizes then need no registers.
  [[nodiscard]] TEPHRA_HOST_DEVICE Matrix<T> uniform(Index b) const {
    return {origin(b) + first_row + first_col * ld, rows, cols, ld};
  }

  /// The m by n block at (i, j) of every matrix.
  [[nodiscard]] Batch sub(Index i, Index j, Index m, Index n) const {
    Batch block = *this;
    block.first_row += i;
    block.first_col += j;
    block.rows = m;
    block.cols = n;
    return block;
  }

  /// What lies below and to the right of (i, j), inclusive, in every matrix.
  [[nodiscard]] Batch tail(Index i, Index j) const { return sub(i, j, rows - i, cols - j); }

  /// Matrices `first` to `first + size - 1`.
  [[nodiscard]] Batch slice(Index first, Index size) const {
    const auto from = [](auto* array, Index i) { return array == nullptr ? array : array + i; };
    Batch part = *this;
    part.pointers = from(pointers, first);
    part.base = from(base, first * stride);
    part.rows_of = from(rows_of, first);
    part.cols_of = from(cols_of, first);
    part.ld_of = from(ld_of, first);
    part.count = size;
    return part;
  }

 private:
  [[nodiscard]] TEPHRA_HOST_DEVICE T* origin(Index b) const {
    return pointers != nullptr ? pointers[b] : base + b * stride;
  }
};

}  // namespace tephra
