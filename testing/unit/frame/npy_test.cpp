#include "control/io/npy.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "testing/frame/batch_file.hpp"
#include "testing/frame/generate.hpp"
#include "testing/unit/frame/files.hpp"

namespace tephra::testing {
namespace {

using namespace std::string_literals;
using Indices = std::vector<Index>;

std::string npy(const std::string& dictionary, const std::string& data, char version = 1) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(dictionary.size());
  return "\x93NUMPY"s + version + '\0' + length + dictionary + data;
}

std::string dictionary(const std::string& descr, const std::string& shape,
                       const std::string& fortran = "False") {
  return "{'descr': '" + descr + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
}

/// 0, 1, 2 and so on, as the machine stores doubles.
std::string counting(int count) {
  std::string bytes;
  for (int i = 0; i < count; ++i) {
    const double value = i;
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  return bytes;
}

template <Scalar T>
io::NpyArray<T> read(const std::string& bytes) {
  return io::read_npy<T>(ScratchFile("a.npy", bytes).path());
}

TEST(Npy, ReadsEveryTypeByteOrderAndVersion) {
  struct Case {
    const char* descr;
    std::string data;
    Complex<double> value;
  };
  const std::vector<Case> cases = {{"<f4", "\0\0\xC0\x3F"s, 1.5},
                                   {">f4", "\x3F\xC0\0\0"s, 1.5},
                                   {"<f8", "\0\0\0\0\0\0\xF8\x3F"s, 1.5},
                                   {">f8", "\x3F\xF8\0\0\0\0\0\0"s, 1.5},
                                   {"<c8", "\0\0\xC0\x3F\0\0\0\xC0"s, {1.5, -2}},
                                   {">c8", "\x3F\xC0\0\0\xC0\0\0\0"s, {1.5, -2}},
                                   {">c16", "\x3F\xF8\0\0\0\0\0\0\xC0\0\0\0\0\0\0\0"s, {1.5, -2}}};
  for (const auto& [descr, data, value] : cases) {
    for (const char version : {'\1', '\2', '\3'}) {
      const auto array = read<Complex<double>>(npy(dictionary(descr, "(1,)"), data, version));
      EXPECT_TRUE(array.elements == std::vector{value}) << descr;
    }
  }
}

TEST(Npy, ReadsHeadersOfOtherWriters) {
  const char* const header = R"({"shape":(2L,3L),"fortran_order":True,"descr":"=f8"})";
  const auto array = read<double>(npy(header, counting(6)));
  EXPECT_EQ(array.shape, (Indices{2, 3}));
  EXPECT_EQ(array.strides, (Indices{1, 2}));
}

TEST(Npy, NamesTheCause) {
  const std::string one = counting(1);
  const std::string good = npy(dictionary("=f8", "(1,)"), one);
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"1,2\n3,4\n", "not a NumPy file"},
      {"PK\3\4", "this is a .npz archive"},
      {good.substr(0, 3), "the file is truncated in its header"},
      {good.substr(0, 20), "the file is truncated in its header"},
      {"\x93NUMPY\2\0\xFF\xFF\xFF\xFF{"s, "the file is truncated in its header"},
      {good.substr(0, good.size() - 1), "the file is truncated: its shape needs 8 bytes"},
      {good + one, "the file is too long"},
      {npy(dictionary("=f8", "(1,)"), one, 4), "format version 4"},
      {npy(dictionary("<i8", "(1,)"), one), "the type '<i8' is not supported"},
      {npy(dictionary("|O", "(1,)"), one), "the type '|O' is not supported"},
      {npy("{'descr': [('x', '<f8')]}", one), "structured arrays"},
      {npy(dictionary("<c8", "(1,)"), one), "complex data (complex64) cannot be read as real"},
      {npy(dictionary(">f8", "(1,)"), "\x7F\0\0\0\0\0\0\0"s), "element 0 is beyond the range"},
      {npy(dictionary("<f8", "(-1,)"), one), "the header is damaged: expected a dimension"},
      {npy(dictionary("<f8", "(1,)", "0"), one), "the header is damaged: expected True or False"},
      {npy("{'descr': '<f8', 'shape': ()}", one),
       "the header is damaged: it lacks 'fortran_order'"},
      {npy(dictionary("<f8", "(1000000, 1000000)"), one), "the file is truncated: its shape"},
      {npy(dictionary("<f8", "(0, 4294967296, 4294967296)"), ""), "the shape is too large"}};
  for (const auto& entry : cases) {
    EXPECT_TRUE(refuses([&] { read<float>(entry.first); }, "a.npy: "s + entry.second));
  }
}

TEST(Npy, WritesTheDocumentedFormat) {
  const ScratchFile file("a.npy", "");
  const std::vector<double> elements = {0, 1, 2, 3, 4, 5};
  io::write_npy(file.path(), {2, 3}, elements.data());
  std::string header = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3, )}";
  header.resize(117, ' ');
  EXPECT_EQ(file.content(), npy(header + '\n', counting(6)));
  EXPECT_TRUE(refuses([&] { io::write_npy(file.path() + "/b.npy", {6}, elements.data()); },
                      "b.npy: cannot create"));
}

TEST(Npy, MutatedFilesAreConsistentOrRefused) {
  Random random(3);
  constexpr int trials = 4000;
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const auto version = static_cast<char>(1 + trial % 3);
    const std::string bytes =
        mutate(npy(dictionary("<f8", "(2, 1, 3)"), counting(6), version), random);
    try {
      const auto array = read<double>(bytes);
      Index last = 0;
      for (Index d = 0; d < std::ssize(array.shape); ++d) {
        last += (array.shape[d] - 1) * array.strides[d];
      }
      ASSERT_EQ(last + 1, std::ssize(array.elements)) << bytes;
    } catch (const io::FileError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, trials / 2);
  EXPECT_LT(refused, trials - 50);
}

TEST(NpyBatch, IndexesAsNumPyDoesInEitherOrder) {
  const auto load = [](const char* shape, const char* fortran) {
    const ScratchFile file("a.npy", npy(dictionary("=f8", shape, fortran), counting(24)));
    return load_batch(Type::d, file.path(), 0, 8).batch;
  };
  EXPECT_EQ(load("(2, 3, 4)", "False")[1](1, 2).re, 12 + 4 + 2);
  EXPECT_EQ(load("(2, 3, 4)", "True")[1](1, 2).re, 1 + 2 + 12);
  EXPECT_EQ(load("(4, 6)", "False")[0](3, 1).re, 18 + 1);
  EXPECT_EQ(load("(4, 6)", "True")[0](3, 1).re, 3 + 4);
  EXPECT_TRUE(refuses([&] { load("(24,)", "False"); }, "1-dimensional"));
}

TEST(NpyBatch, SaysWhenItConverts) {
  const ScratchFile file("a.npy", npy(dictionary("=f8", "(1, 2)"), counting(2)));
  EXPECT_TRUE(load_batch(Type::d, file.path(), 0, 1).notes.empty());
  EXPECT_EQ(load_batch(Type::c, file.path(), 0, 1).notes,
            std::vector{"converted from float64 to complex64"s});
}

template <Scalar T>
bool survives_a_round_trip(Random& random) {
  const auto extent = [&] { return 1 + random.below(30); };
  const BatchLayout layout{.rows = extent(), .cols = extent(), .ld = 32, .count = extent()};
  const HostBatch batch(type_of<T>, layout);
  for (Index b = 0; b < layout.count; ++b) {
    generate<T>(batch[b], MatrixKind::rands, random.bits());
  }
  const ScratchFile file("a.npy", "");
  save_batch(file.path(), batch, Rank::matrix);

  const auto bytes = [](const HostBatch& of) { return std::string(of.data(), of.bytes()); };
  return bytes(load_batch(type_of<T>, file.path(), 0, layout.ld).batch) == bytes(batch);
}

TEST(NpyBatch, SurvivesARoundTripBitForBit) {
  Random random(4);
  for (int trial = 0; trial < 10; ++trial) {
    EXPECT_TRUE(survives_a_round_trip<float>(random));
    EXPECT_TRUE(survives_a_round_trip<double>(random));
    EXPECT_TRUE(survives_a_round_trip<Complex<float>>(random));
    EXPECT_TRUE(survives_a_round_trip<Complex<double>>(random));
  }
}

}  // namespace
}  // namespace tephra::testing
