// Compressed sparse rows in host memory, and their assembly from entries in any order.
#pragma once

#include <cstdint>
#include <vector>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"

namespace tephra::io {

/// Indices start at 0, and columns ascend strictly in each row. I is std::int32_t or std::int64_t.
template <Scalar T, class I = Index>
struct Csr {
  Index rows = 0;
  Index cols = 0;
  std::vector<I> starts;  ///< Row i is [starts[i], starts[i + 1]) of the next two.
  std::vector<I> columns;
  std::vector<T> values;
};

template <Scalar T, class I>
struct Triplets {
  std::vector<I> rows;
  std::vector<I> columns;
  std::vector<T> values;
};

enum class Symmetry : char { general, symmetric, skew, hermitian };

/// Adds the mirror images that `symmetry` implies off the diagonal, and sums duplicates in the
/// order given. Indices are in range, and I can count the entries with their images.
template <Scalar T, class I>
Csr<T, I> assemble(Index rows, Index cols, Triplets<T, I> triplets, Symmetry symmetry);

}  // namespace tephra::io
