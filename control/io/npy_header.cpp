#include "control/io/npy_header.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <memory>
#include <string_view>
#include <system_error>

namespace tephra::io {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

struct Type {
  Precision precision;
  std::string_view code;
  const char* name;
  Index bytes;
};

constexpr std::array<Type, 4> types = {{{Precision::s, "f4", "float32", 4},
                                        {Precision::d, "f8", "float64", 8},
                                        {Precision::c, "c8", "complex64", 8},
                                        {Precision::z, "c16", "complex128", 16}}};

const Type& type_of(Precision precision) {
  return *std::ranges::find(types, precision, &Type::precision);
}

/// As much of Python's literal syntax as a header uses.
class Literal {
 public:
  Literal(std::string_view text, const InputFile& file) : rest_(text), file_(&file) {}

  bool take(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) {
      return false;
    }
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) {
      fail(quote(token));
    }
  }

  void expect_end() {
    skip_space();
    if (!rest_.empty()) {
      fail("its end");
    }
  }

  /// Calls `item` for each element of a list in brackets, which may end with a comma.
  template <class Item>
  void sequence(std::string_view open, std::string_view close, Item item) {
    expect(open);
    while (!take(close)) {
      item();
      if (!take(",")) {
        return expect(close);
      }
    }
  }

  std::string_view string() {
    const bool single = take("'");
    if (!single && !take("\"")) {
      fail("a string");
    }
    const std::string_view text = rest_.substr(0, rest_.find(single ? '\'' : '"'));
    rest_.remove_prefix(text.size());
    expect(single ? "'" : "\"");
    return text;
  }

  bool boolean() {
    if (take("True")) {
      return true;
    }
    if (!take("False")) {
      fail("True or False");
    }
    return false;
  }

  Index dimension() {
    Index value = 0;
    const char* const first = std::to_address(rest_.begin());
    const auto [stop, error] = std::from_chars(first, std::to_address(rest_.end()), value);
    if (error != std::errc{} || value < 0) {
      fail("a dimension from 0 to 2^63 - 1");
    }
    rest_.remove_prefix(stop - first);
    take("L");  // Python 2 wrote long integers so.
    return value;
  }

  [[noreturn]] void fail(const std::string& expected) const {
    throw FileError(file_->path(),
                    "the header is damaged: expected " + expected + " at " + quote(rest_));
  }

 private:
  void skip_space() {
    rest_.remove_prefix(lesser(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  std::string_view rest_;
  const InputFile* file_;
};

std::string read_bytes(InputFile& file, Index count) {
  if (count > file.remaining()) {
    throw FileError(file.path(), "the file is truncated in its header");
  }
  std::string bytes(count, '\0');
  file.read(bytes.data(), count);
  return bytes;
}

/// Reads the preamble, and returns the dictionary that follows it.
std::string read_dictionary(InputFile& file) {
  const std::string start = read_bytes(file, lesser<Index>(magic.size(), file.remaining()));
  if (start.starts_with("PK")) {
    throw FileError(file.path(), "this is a .npz archive: save one array with numpy.save");
  }
  if (!magic.starts_with(start)) {
    throw FileError(file.path(), "not a NumPy file: it starts with " + quote(start));
  }

  const int version = static_cast<unsigned char>(read_bytes(file, 2).front());
  if (version < 1 || version > 3) {
    throw FileError(file.path(), "format version " + std::to_string(version) +
                                     " is not supported, only 1, 2 and 3");
  }

  Index length = 0;
  Index weight = 1;
  for (const char byte : read_bytes(file, version == 1 ? 2 : 4)) {
    length += weight * static_cast<unsigned char>(byte);
    weight *= 256;
  }
  return read_bytes(file, length);
}

void read_type(Literal& literal, const InputFile& file, NpyHeader& header) {
  if (literal.take("[")) {
    throw FileError(file.path(), "structured arrays are not supported");
  }
  const std::string_view descr = literal.string();
  std::string_view code = descr;
  if (code.starts_with('<')) {
    header.byte_order = std::endian::little;
  }
  if (code.starts_with('>')) {
    header.byte_order = std::endian::big;
  }
  if (code.find_first_of("<>=") == 0) {
    code.remove_prefix(1);
  }

  for (const Type& type : types) {
    if (type.code != code) {
      continue;
    }
    header.type = type.precision;
    return;
  }
  throw FileError(file.path(), "the type " + quote(descr) +
                                   " is not supported: convert with astype to float32, float64, "
                                   "complex64 or complex128");
}

NpyHeader parse(std::string_view dictionary, const InputFile& file) {
  NpyHeader header;
  std::vector<std::string_view> missing = {"descr", "fortran_order", "shape"};
  Literal literal(dictionary, file);
  literal.sequence("{", "}", [&] {
    const std::string_view key = literal.string();
    if (std::erase(missing, key) == 0) {
      throw FileError(file.path(), "the header is damaged: unexpected key " + quote(key));
    }
    literal.expect(":");
    if (key == "descr") {
      read_type(literal, file, header);
    }
    if (key == "fortran_order") {
      header.fortran_order = literal.boolean();
    }
    if (key == "shape") {
      literal.sequence("(", ")", [&] { header.shape.push_back(literal.dimension()); });
    }
  });
  literal.expect_end();
  if (!missing.empty()) {
    throw FileError(file.path(), "the header is damaged: it lacks " + quote(missing.front()));
  }
  return header;
}

void require_exact_data(const NpyHeader& header, const InputFile& file) {
  // Zeros count as ones here, so that no stride overflows either.
  Index bound = type_of(header.type).bytes;
  for (const Index extent : header.shape) {
    if (__builtin_mul_overflow(bound, greater<Index>(extent, 1), &bound)) {
      throw FileError(file.path(), "the shape is too large for 64-bit sizes");
    }
  }
  const Index bytes = header.elements() * type_of(header.type).bytes;
  if (bytes == file.remaining()) {
    return;
  }
  throw FileError(file.path(), std::string("the file is ") +
                                   (bytes > file.remaining() ? "truncated" : "too long") +
                                   ": its shape needs " + std::to_string(bytes) +
                                   " bytes of data, and it has " +
                                   std::to_string(file.remaining()));
}

}  // namespace

Index NpyHeader::elements() const {
  Index product = 1;
  for (const Index extent : shape) {
    product *= extent;
  }
  return product;
}

std::string numpy_name(Precision type) {
  return type_of(type).name;
}

NpyHeader read_npy_header(InputFile& file) {
  NpyHeader header = parse(read_dictionary(file), file);
  require_exact_data(header, file);
  return header;
}

std::string encode(const NpyHeader& header) {
  std::string text = "{'descr': '";
  text.append(header.byte_order == std::endian::big ? ">" : "<").append(type_of(header.type).code);
  text.append("', 'fortran_order': ").append(header.fortran_order ? "True" : "False");
  text.append(", 'shape': (");
  for (const Index extent : header.shape) {
    text.append(std::to_string(extent)).append(", ");
  }
  text.append(")}");

  // The data starts at a multiple of 64 bytes.
  constexpr std::size_t preamble = magic.size() + 4;
  const std::size_t length = round_up<std::size_t>(preamble + text.size() + 1, 64) - preamble;
  text.resize(length, ' ');
  text.back() = '\n';
  return std::string(magic) + '\1' + '\0' + static_cast<char>(length % 256) +
         static_cast<char>(length / 256) + text;
}

}  // namespace tephra::io
