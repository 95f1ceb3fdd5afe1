#include "control/io/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "control/io/file.hpp"
#include "control/io/narrow.hpp"
#include "control/io/npy_header.hpp"

namespace tephra::io {
namespace {

bool holds_complex(const NpyHeader& header) {
  return header.type == Precision::c || header.type == Precision::z;
}

std::vector<Index> strides(const NpyHeader& header) {
  const Index rank = std::ssize(header.shape);
  std::vector<Index> result(rank);
  Index stride = 1;
  for (Index step = 0; step < rank; ++step) {
    const Index axis = header.fortran_order ? step : rank - 1 - step;
    result[axis] = stride;
    stride *= header.shape[axis];
  }
  return result;
}

/// Reads elements whose real and imaginary parts are stored as R.
template <class R, Scalar T>
void read_elements(InputFile& file, const NpyHeader& header, std::vector<T>& elements) {
  using Bytes = std::array<char, sizeof(R)>;
  const auto decode = [&](Bytes bytes) -> double {
    if (header.byte_order != std::endian::native) {
      std::ranges::reverse(bytes);
    }
    return std::bit_cast<R>(bytes);
  };

  constexpr Index chunk = 4096;
  const Index parts = holds_complex(header) ? 2 : 1;
  std::vector<Bytes> buffer(chunk * parts);
  for (const auto [first, size] : Blocks{std::ssize(elements), chunk}) {
    file.read(buffer.data(), size * parts * Index{sizeof(R)});
    for (Index e = 0; e < size; ++e) {
      const std::optional<T> value =
          narrow<T>({decode(buffer[e * parts]), parts == 2 ? decode(buffer[e * parts + 1]) : 0});
      if (!value) {
        throw FileError(file.path(), "element " + std::to_string(first + e) +
                                         " is beyond the range of single precision");
      }
      elements[first + e] = *value;
    }
  }
}

}  // namespace

template <Scalar T>
NpyArray<T> read_npy(const std::string& path) {
  InputFile file(path);
  const NpyHeader header = read_npy_header(file);
  if (holds_complex(header) && !is_complex<T>) {
    throw FileError(path, "complex data (" + numpy_name(header.type) + ") cannot be read as real");
  }

  NpyArray<T> array{header.shape, strides(header), std::vector<T>(header.elements()), header.type};
  if (header.type == Precision::s || header.type == Precision::c) {
    read_elements<float>(file, header, array.elements);
  } else {
    read_elements<double>(file, header, array.elements);
  }
  return array;
}

template <Scalar T>
void write_npy(const std::string& path, const std::vector<Index>& shape, const T* elements) {
  const NpyHeader header{precision_of<T>, std::endian::native, false, shape};
  const std::string preamble = encode(header);
  OutputFile file(path);
  file.write(preamble.data(), std::ssize(preamble));
  file.write(elements, header.elements() * Index{sizeof(T)});
  file.close();
}

#define INSTANTIATE(T)                               \
  template NpyArray<T> read_npy(const std::string&); \
  template void write_npy(const std::string&, const std::vector<Index>&, const T*);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::io
