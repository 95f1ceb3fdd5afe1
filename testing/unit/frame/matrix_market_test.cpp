#include "control/io/matrix_market.hpp"

#include <gtest/gtest.h>

#include <array>
#include <clocale>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "testing/frame/number.hpp"
#include "testing/unit/frame/files.hpp"

namespace tephra::testing {
namespace {

using Z = Complex<double>;
using Reals = std::vector<double>;

template <Scalar T, class I = Index>
io::Csr<T, I> read(const std::string& text) {
  return io::read_matrix_market<T, I>(ScratchFile("a.mtx", text).path());
}

template <Scalar T>
bool well_formed(const io::Csr<T>& A) {
  bool good = std::ssize(A.starts) == A.rows + 1 && A.starts.front() == 0 &&
              A.starts.back() == std::ssize(A.columns) && A.columns.size() == A.values.size();
  for (Index i = 0; good && i < A.rows; ++i) {
    good = A.starts[i] <= A.starts[i + 1];
    Index previous = -1;
    for (Index e = A.starts[i]; good && e < A.starts[i + 1]; ++e) {
      good = A.columns[e] > std::exchange(previous, A.columns[e]) && A.columns[e] < A.cols;
    }
  }
  return good;
}

/// The elements, by rows.
template <Scalar T = double>
std::vector<T> dense(const std::string& text) {
  const io::Csr<T> A = read<T>(text);
  EXPECT_TRUE(well_formed(A));
  std::vector<T> elements(A.rows * A.cols, T(0));
  for (Index i = 0; i < A.rows; ++i) {
    for (Index e = A.starts[i]; e < A.starts[i + 1]; ++e) {
      elements[i * A.cols + A.columns[e]] = A.values[e];
    }
  }
  return elements;
}

std::string market(const char* kind, const std::string& body) {
  return std::string("%%MatrixMarket matrix ") + kind + '\n' + body;
}

std::string general(const std::string& body) {
  return market("coordinate real general", body);
}

TEST(MatrixMarket, ReadsEveryFormatFieldAndSymmetry) {
  struct Case {
    const char* kind;
    const char* body;
    std::vector<Z> by_rows;
  };
  const std::vector<Case> cases = {
      {"coordinate real general", "2 3 2\n1 3 1.5\n2 1 -2\n", {0, 0, 1.5, -2, 0, 0}},
      {"coordinate integer symmetric", "2 2 2\n1 1 4\n2 1 7\n", {4, 7, 7, 0}},
      {"coordinate real symmetric", "2 2 2\n1 1 4\n1 2 7\n", {4, 7, 7, 0}},
      {"coordinate pattern symmetric", "2 2 2\n2 1\n2 2\n", {0, 1, 1, 1}},
      {"coordinate real skew-symmetric", "2 2 1\n2 1 3\n", {0, -3, 3, 0}},
      {"coordinate real skew-symmetric", "2 2 2\n1 1 5\n2 1 3\n", {5, -3, 3, 0}},
      {"coordinate complex symmetric", "2 2 1\n2 1 1 2\n", {0, {1, 2}, {1, 2}, 0}},
      {"coordinate complex hermitian", "2 2 2\n1 1 5 0\n2 1 1 2\n", {5, {1, -2}, {1, 2}, 0}},
      {"array real general", "2 3\n1\n2\n3\n4\n5\n6\n", {1, 3, 5, 2, 4, 6}},
      {"array integer symmetric", "3 3\n1\n2\n3\n4\n5\n6\n", {1, 2, 3, 2, 4, 5, 3, 5, 6}},
      {"array real skew-symmetric", "3 3\n1\n2\n3\n", {0, -1, -2, 1, 0, -3, 2, 3, 0}},
      {"array real skew-symmetric", "3 3\n0\n1\n2\n0\n3\n0\n", {0, -1, -2, 1, 0, -3, 2, 3, 0}},
      {"array complex hermitian", "2 2\n1 0\n2 3\n4 0\n", {1, {2, -3}, {2, 3}, 4}},
      {"coordinate real general", "1 2 0\n", {0, 0}},
      {"array real general", "0 3\n", {}}};
  for (const auto& [kind, body, by_rows] : cases) {
    EXPECT_TRUE(dense<Z>(market(kind, body)) == by_rows) << market(kind, body);
  }
}

TEST(MatrixMarket, ReadsFilesAsPeopleHaveThem) {
  const std::string body = "2 2 3\n1 1 1\n1 2 0.5\n2 2 -20\n";
  for (const std::string& text : {
           "%%MATRIXMARKET Matrix COORDINATE Real General\n" + body,
           "%MatrixMarket matrix coordinate real general\n" + body,
           "\xEF\xBB\xBF" + general(body),
           "\n% exported\n" + general(body),
           market("coordinate real general\r", "2 2 3\r\n1 1 1\r\n\r\n1 2 .5\r\n2 2 -20\r\n"),
           general("\t2\t2\t3\n  1 \t1 1  \n1 2 0.5\n2 2 -20"),
           general("% a\n\n2 2 3\n%\n1 1 1 % one\n\n1 2 0.5\n2 2 -20\n\n% end"),
           general("2 2 3\n+1 +1 +1\n1 2 5.0D-01\n2 2 -2.d+01\n"),
           general("2 2 5\n2 2 -21\n1 2 0.5\n1 1 3\n2 2 1\n1 1 -2\n"),
           general("2 2 4\n1 1 1\n1 2 0.5\n2 1 1e-400\n2 2 -20\n"),
       }) {
    EXPECT_EQ(dense(text), (Reals{1, 0.5, 0, -20})) << text;
  }
}

TEST(MatrixMarket, KeepsOnlyTheZerosThatWereMeant) {
  EXPECT_EQ(read<double>(general("2 2 1\n1 1 0\n")).values, Reals{0});
  EXPECT_EQ(read<double>(market("array real general", "2 1\n0\n3\n")).values, Reals{3});
  const std::string skew = market("coordinate real skew-symmetric", "2 2 2\n1 1 0\n2 1 3\n");
  EXPECT_EQ(read<double>(skew).values, (Reals{-3, 3}));
}

TEST(MatrixMarket, IgnoresTheLocale) {
  if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) {
    GTEST_SKIP() << "needs de_DE.UTF-8";
  }
  const Reals elements = dense(general("1 2 2\n1 1 1.5\n1 2 2.5D0\n"));
  ASSERT_NE(std::setlocale(LC_ALL, "C"), nullptr);
  EXPECT_EQ(elements, (Reals{1.5, 2.5}));
}

TEST(MatrixMarket, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"", ": the file is empty"},
      {"2 2 1\n1 1 1\n", ":1: the banner is missing"},
      {"\x1F\x8B\x08", ":1: the file is compressed"},
      {"\xFF\xFE%", ":1: the file is in UTF-16"},
      {"%%MatrixMarket\xC2\xA0matrix", ":1: words are parted by no-break spaces"},
      {market("array real general\r1 1\r1\r", ""), ":1: lines end with a carriage return alone"},
      {market("coordinate quaternion general", ""), ":1: the banner's field 'quaternion'"},
      {market("coordinate real", ""), ":1: the banner's symmetry is missing"},
      {market("array pattern general", "1 1\n"), ":1: an array cannot be a pattern"},
      {market("coordinate complex general", "1 1 1\n1 1 1 1\n"), ":1: complex data"},
      {general("% only this\n"), ":2: the file ends before its size line"},
      {general("2 -2 1\n1 1 1\n"), ":2: the number of columns '-2' is negative"},
      {market("array real symmetric", "1 2\n1\n2\n"), ":2: the banner declares a symmetry"},
      {general("2 2 2\n1 1 1.0000000\n"), ":3: the file is truncated: it ends after 1 of 2"},
      {general("2 2 2\n1 1 1.0000\n2 2"), ":4: the value is missing"},
      {general("2 2 1\n1 1 1\n2 2 2\n"), ":4: there are more than the 1 entries"},
      {general("2 3 1\n\n3 1 1\n"), ":4: the row index 3 is out of the range 1 to 2"},
      {general("2 3 1\n1 0 1\n"), ":3: the column index 0 is out of the range 1 to 3"},
      {general("2 2 1\n1.5 1 1\n"), ":3: the row index '1.5' is not a whole number"},
      {general("2 2 1\n1 1 1,5\n"), ":3: the value '1,5' has a comma"},
      {general("2 2 1\n1 1 +-1\n"), ":3: the value '+-1' is not a number"},
      {general("2 2 1\n1 1 1 2\n"), ":3: unexpected '2' after the entry: is this complex data"},
      {general("2 2 1\n1 1 1e400\n"), ":3: the value '1e400' is beyond the range of double"},
      {general("2 2 1\n1 1 1e39\n"), ":3: the value is beyond the range of single"},
      {market("coordinate real symmetric", "2 2 2\n2 1 1\n1 2 1\n"), ":4: entries lie on both"},
      {general(std::string((1 << 20) + 1, '%')), ":2: the line is longer than"},

      {general("9 9 2000000000\n1 1 1\n"), ":2: the file is truncated or this line is wrong"},
      {market("array real general", "40000 40000\n1\n"), ":2: the file is truncated or"},
      {general("2147483648 1 0\n"), ":2: the matrix is too large for indices"},
      {general("2000000000 1 0\n"), ":2: a dimension of 2000000000 is over the limit"},
      {general("1 1 99999999999999999999\n"), ":2: the number of entries '9"},
      {market("array real general", "4294967296 4294967296\n"), ":2: the number of entries does"}};
  for (const auto& entry : cases) {
    EXPECT_TRUE(refuses([&] { read<float, std::int32_t>(entry.first); },
                        std::string("a.mtx") + entry.second));
  }
  EXPECT_TRUE(
      refuses([] { io::read_matrix_market<float>("absent.mtx"); }, "absent.mtx: cannot open"));
  EXPECT_TRUE(refuses([] { io::read_matrix_market<float>("."); }, "not a regular file"));
}

TEST(MatrixMarket, ReadsBackRandomEntriesExactly) {
  Random random(1);
  // The last file is longer than the reader's buffer.
  for (const Index entries : {1, 10, 100, 1000, 100'000}) {
    const Index rows = 1 + random.below(60);
    const Index cols = 1 + random.below(60);
    Reals expected(rows * cols);
    std::string text = general(to_text(rows) + ' ' + to_text(cols) + ' ' + to_text(entries));
    for (Index e = 0; e < entries; ++e) {
      const Index i = random.below(rows);
      const Index j = random.below(cols);
      const double value = random.normal();
      expected[i * cols + j] += value;
      text += '\n' + to_text(i + 1) + ' ' + to_text(j + 1) + ' ' + to_text(value);
    }
    EXPECT_EQ(dense(text), expected) << entries << " entries";
  }
}

TEST(MatrixMarket, MutatedFilesAreWellFormedOrRefused) {
  const std::array seeds = {
      general("% note\n30 40 5\n1 1 1.5\n30 40 -2e3\n7 9 1D0\n7 2 4\n7 9 .25\n"),
      market("coordinate complex hermitian", "9 9 4\n1 1 1 0\n9 2 3 4\n5 4 -1 1\n9 9 2 0\n"),
      market("coordinate pattern symmetric", "12 12 5\n2 1\n12 3\n4 4\n11 10\n2 1\n"),
      market("array real skew-symmetric", "4 4\n1.0\n2.0\n3.0\n4.0\n5.0\n6.0\n")};
  Random random(2);
  constexpr int trials = 4000;
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::string text = mutate(seeds.at(trial % seeds.size()), random);
    try {
      ASSERT_TRUE(well_formed(read<Z>(text))) << text;
    } catch (const io::FileError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, trials / 2);
  EXPECT_LT(refused, trials - 50);
}

}  // namespace
}  // namespace tephra::testing
