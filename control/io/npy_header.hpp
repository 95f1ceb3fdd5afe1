// The header of a NumPy .npy file.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"
#include "control/io/file.hpp"

namespace tephra::io {

struct NpyHeader {
  Precision type = Precision::d;
  std::endian byte_order = std::endian::native;
  bool fortran_order = false;
  std::vector<Index> shape;

  [[nodiscard]] Index elements() const;
};

/// NumPy's name for the type, such as "float64".
std::string numpy_name(Precision type);

/// Reads a header of version 1, 2 or 3. Throws unless the rest of the file is exactly its data.
NpyHeader read_npy_header(InputFile& file);

/// The bytes that precede the data in a file of version 1.
std::string encode(const NpyHeader& header);

}  // namespace tephra::io
