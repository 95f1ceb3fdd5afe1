// The Matrix Market reader.
#pragma once

#include <string>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"
#include "control/io/csr.hpp"

namespace tephra::io {

/// Reads a matrix of any format, field and symmetry, in any locale. A stored triangle, lower or
/// upper, is mirrored, and its diagonal is taken as written. Duplicates are summed, and a pattern's
/// entries are 1. Zeros are kept, except those of an array and of a skew-symmetric diagonal.
///
/// Throws a FileError with the line and the cause for a damaged file, for complex data and a real
/// T, for a value that overflows T, and beyond these limits:
/// - A line is at most 1 MiB long.
/// - I holds each dimension and the number of entries, doubled if they are to be mirrored.
/// - No dimension is over 2^22 plus the number of bytes after the size line.
///
/// Time is linear in the file, apart from sorting the rows that arrive out of order. Memory peaks
/// under three times the result, counted before duplicates are summed, plus one line.
template <Scalar T, class I = Index>
Csr<T, I> read_matrix_market(const std::string& path);

}  // namespace tephra::io
