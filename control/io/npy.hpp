// NumPy's .npy files of floating-point arrays.
#pragma once

#include <string>
#include <vector>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"

namespace tephra::io {

template <Scalar T>
struct NpyArray {
  std::vector<Index> shape;
  std::vector<Index> strides;  ///< In elements. They follow the file's order, C or Fortran.
  std::vector<T> elements;
  Precision stored;  ///< The type in the file.
};

/// Reads an array of float32, float64, complex64 or complex128, in either byte order, and rounds
/// it to T. Throws a FileError for any other file, for complex data and a real T, and for an
/// element that overflows T. Nothing is allocated for data that the file does not hold.
template <Scalar T>
NpyArray<T> read_npy(const std::string& path);

/// Writes `elements`, which are in C order. Throws a FileError if it cannot.
template <Scalar T>
void write_npy(const std::string& path, const std::vector<Index>& shape, const T* elements);

}  // namespace tephra::io
