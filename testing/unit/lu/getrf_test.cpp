// Every route through the factorization, on ordinary matrices and on those that break others.
#include <cmath>
#include <string>

#include "magmablas/lu/left_looking.hpp"
#include "magmablas/lu/strip_update.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/unit/lu/systems.hpp"

namespace tephra::test::lu {
namespace {

using tephra::lu::update_depth;
using testing::for_each;
using tuning::GetrfTable;

/// A table, and a size at which it takes the route.
struct Route {
  std::string name;
  GetrfTable table;
  Index m;
  Index n;
};

template <Scalar T>
std::vector<Route> routes() {
  std::vector<Route> all;
  for (const tephra::lu::PanelShape shape : tephra::lu::panel_shapes<T>) {
    const auto variant = static_cast<int>(all.size());
    all.push_back({"panel " + std::to_string(variant),
                   {.panel_variant = variant},
                   Index{shape.lanes} * shape.rows * lesser(shape.warps, 3),
                   shape.cols});
  }
  all.push_back({"on chip", {}, tephra::lu::resident_rows<T>, 49});
  all.push_back({"on chip, in classes", {.classes_from = 0, .crew_size = 2}, 61, 58});
  all.push_back({"left-looking", {.widest_sheet = 40}, 133, 90});
  all.push_back(
      {"left-looking in narrow sheets",
       {.tallest_on_chip = 0, .widest_sheet = 16, .sheet_warps = 1, .sheets_permute = false},
       70,
       53});
  if (tephra::lu::sheets_can_look_ahead<T>) {
    all.push_back({"left-looking, with look-ahead",
                   {.tallest_on_chip = 0, .widest_sheet = 16, .sheets_look_ahead_from = 0},
                   100,
                   53});
  }
  all.push_back({"streamed",
                 {.tallest_in_registers = 0, .tallest_on_chip = 0, .left_looking_cols = 0},
                 70,
                 19});
  all.push_back({"eager", {.tallest_on_chip = 0, .left_looking_cols = 0}, 75, 70});
  all.push_back(
      {"deferred", {.left_looking_cols = 0, .eager_order = 0, .tall_bytes = 400}, 141, 133});
  all.push_back({"narrow, with look-ahead",
                 {.tallest_on_chip = 0,
                  .left_looking_cols = 0,
                  .eager_order = 0,
                  .wide = 8,
                  .look_ahead_order = 0},
                 66,
                 52});
  all.push_back({"slabs and streams",
                 {.tallest_on_chip = 0,
                  .left_looking_cols = 0,
                  .min_slab_rows = 16,
                  .min_sliced_rows = 32,
                  .rows_per_stream = 1,
                  .divided_order = 0},
                 110,
                 50});
  // Each of these leaves a last block with idle warps.
  for (const int width : {3 * update_depth<T> / 4, update_depth<T>}) {
    if (!tephra::lu::is_deep<T>(width)) {
      continue;
    }
    all.push_back({"strips of depth " + std::to_string(width),
                   {.tallest_on_chip = 0,
                    .left_looking_cols = width,
                    .eager_order = 0,
                    .wide = width,
                    .strips_from = 0,
                    .strip_bytes = 0},
                   width + 76,
                   width + 70});
  }
  return all;
}

template <Scalar T>
void expect_right(const std::vector<Size>& sizes, const GetrfTable& table = {},
                  bool interchanges = true) {
  Matrices<T> A(sizes, interchanges ? typename Matrices<T>::Edit{} : make_dominant<T>);
  Record record(lesser(A.batch().rows, A.batch().cols), A.batch().count);
  factor(A, record, table, interchanges);
  for (Index b = 0; b < A.batch().count; ++b) {
    expect_factored(A, record, b, interchanges);
    EXPECT_EQ(record.info()[b], 0);
  }
}

std::vector<Size> copies(Index count, Index m, Index n) {
  return std::vector<Size>(count, {m, n});
}

template <class T>
class Getrf : public ::testing::Test {};
TYPED_TEST_SUITE(Getrf, Scalars);

TYPED_TEST(Getrf, FullAndRaggedShapes) {
  for (const auto& [name, table, m, n] : routes<TypeParam>()) {
    SCOPED_TRACE(name);
    // Tiny matrices share warps and blocks; this count leaves the last of each partly filled.
    expect_right<TypeParam>(copies(m * n <= 256 ? 67 : 2, m, n), table);
    expect_right<TypeParam>(copies(3, m - 1, n - 1), table);
    expect_right<TypeParam>(copies(1, n / 2 + 1, n), table);
    expect_right<TypeParam>(copies(1, m + 1, n + 1), table);
    expect_right<TypeParam>(copies(2, m - 1, n - 2), table, false);
  }
}

TYPED_TEST(Getrf, VariableSizes) {
  for (const auto& [name, table, m, n] : routes<TypeParam>()) {
    SCOPED_TRACE(name);
    const std::vector<Size> sizes{{0, n}, {m, n},         {1, 1}, {m, n / 2 - 1}, {n / 2 + 1, n},
                                  {m, 0}, {n - 1, n - 1}, {1, n}, {0, 0}};
    expect_right<TypeParam>(sizes, table);
    expect_right<TypeParam>(sizes, table, false);
  }
}

TYPED_TEST(Getrf, ClassesOfHeights) {
  // Enough matrices, most of them empty, that each class gets a launch of its own.
  std::vector<Size> sizes = copies(1200, 0, 2);
  for (const Index m : {1, 32, 33, 64, 65, 96, 97, 128, 129, 192, 193, 250}) {
    sizes[m] = {m, 18};
  }
  expect_right<TypeParam>(sizes);
}

TYPED_TEST(Getrf, ClassesOnChip) {
  // Enough matrices for several crews, each with several to deal out in each class.
  std::vector<Size> sizes = copies(150, 0, 2);
  for (Index b = 0; b < 150; b += 7) {
    const Index most = tephra::lu::resident_rows<TypeParam>;
    sizes[b] = {b % 3 == 0 ? most : 1 + b * 5 % most, 1 + b * 3 % 100};
  }
  sizes[1] = {tephra::lu::resident_rows<TypeParam>, 125};  // The largest class goes left-looking.
  for (const int from : {0, 1000}) {
    expect_right<TypeParam>(sizes,
                            {.classes_from = 0, .crew_size = 2, .sheets_look_ahead_from = from});
  }
}

TYPED_TEST(Getrf, SurveyedBatchGoesInGroups) {
  using T = TypeParam;
  using R = Real<T>;
  // Each matrix has as many pivots under its own tolerance as its place says.
  std::vector<Size> sizes = copies(300, 3, 3);
  sizes[7] = {150, 140};
  sizes[200] = {0, 5};
  sizes[290] = {70, 90};
  const auto edit = [](Index b, HostMatrix<T> M) {
    for_each(M, [&](T& a, Index i, Index j) { a = i > j ? T(0) : i == j ? T(R(1 + i)) : a; });
    if (b == 7) {
      M(99, 99) = T(0);
    }
  };
  std::vector<R> tolerances(sizes.size());
  std::vector<Info> replaced(sizes.size());
  for (std::size_t b = 0; b < sizes.size(); ++b) {
    tolerances[b] = static_cast<R>(b % 4) + R(0.5);
    replaced[b] = b == 200 ? 0 : static_cast<Info>(b % 4 + (b == 7 ? 1 : 0));
  }
  const Buffer<R> on_device(tolerances);
  const TestQueue queue;
  for (const bool interchanges : {true, false}) {
    Matrices<T> A(sizes, interchanges ? typename Matrices<T>::Edit{} : edit);
    const Batch<T> batch = A.batch();
    Record record(140, batch.count);
    Survey survey(*queue, {batch.rows_of, batch.cols_of, batch.ld_of, batch.count});
    ASSERT_GT(survey.groups().size(), 1);
    const tephra::lu::Pivoting<T> replacing{{}, record.device_info(), true, 0, on_device.data()};
    tephra::lu::getrf(*queue, survey, batch.pointers,
                      interchanges ? record.pivoting<T>() : replacing);
    A.fetch();
    record.fetch();
    EXPECT_EQ(record.info(), interchanges ? std::vector<Info>(sizes.size()) : replaced);
    for (Index b = 0; interchanges && b < batch.count; ++b) {
      expect_factored(A, record, b);
    }
  }
}

TYPED_TEST(Getrf, ExtremeShapes) {
  for (const auto [m, n] :
       {Size{0, 0}, Size{0, 5}, Size{5, 0}, Size{1, 1}, Size{1, 300}, Size{300, 1}, Size{3, 200},
        Size{40, 150}, Size{600, 34}, Size{1030, 18}, Size{2050, 9}, Size{4100, 10}}) {
    expect_right<TypeParam>(copies(m > 500 ? 1 : 2, m, n));
  }
  expect_right<TypeParam>(copies(1, 4200, 10), {.eager_order = 0, .wide = 4});
  // The deepest and widest update, which a small card has no room for, and then the rest at once.
  expect_right<TypeParam>(
      copies(1, 170, 165),
      {.left_looking_cols = 128, .wide = 128, .tall_bytes = 1 << 20, .u_bytes = 1 << 20});
  // Strips under a panel that has no rows below it and, if that can be, is less deep than its
  // kernel.
  const Index shallow = 3 * update_depth<TypeParam> / 4 + 5;
  const Index depth = tephra::lu::is_deep<TypeParam>(shallow) ? shallow : update_depth<TypeParam>;
  expect_right<TypeParam>(
      copies(2, depth, 300),
      {.tallest_on_chip = 0, .eager_order = 0, .wide = 128, .strips_from = 0, .strip_bytes = 0});
}

TYPED_TEST(Getrf, ChoosesLapacksPivots) {
  using T = TypeParam;
  for (const auto& [name, table, m, n] : routes<T>()) {
    SCOPED_TRACE(name);
    // The second matrix has exact arithmetic and a tie in every column, between rows that earlier
    // interchanges have reordered. The third differs from it in the last bits alone.
    Matrices<T> A(m, n, 3, [](Index b, HostMatrix<T> M) {
      for_each(M, [&](T& a, Index i, Index j) {
        const bool set = (i * 7 + 3) % M.rows / 2 % M.cols == j;
        const auto excess = static_cast<Real<T>>(b == 2 ? i % 2 * epsilon<T> : 0);
        a = b == 0 ? a : T(set ? (i % 3 == 0 ? -1 : 1) * (1 + excess) : 0);
      });
    });
    Record record(n, 3);
    factor(A, record, table);
    for (Index b = 0; b < 3; ++b) {
      testing::Dense<T> copy(m, n);
      for_each(A.input(b), [&](T a, Index i, Index j) { copy(i, j) = a; });
      std::vector<Info> pivots(n);
      EXPECT_EQ(record.info()[b], testing::lapack::getrf(copy.view(), pivots.data()));
      EXPECT_EQ(std::vector(record.pivots(b), record.pivots(b) + n), pivots) << "matrix " << b;
    }
  }
}

TYPED_TEST(Getrf, HardMatricesDoNotAffectTheirNeighbours) {
  using T = TypeParam;
  using Limits = std::numeric_limits<Real<T>>;
  enum Kind { before, ones, zero_columns, subnormal, tiny, huge, nan, infinite, after, kinds };
  for (const auto& [name, table, m, n] : routes<T>()) {
    SCOPED_TRACE(name);
    Matrices<T> A(m, n, kinds, [](Index b, HostMatrix<T> M) {
      for_each(M, [&](T& a, Index i, Index j) {
        const bool struck = i == 1 && j == 0;
        a = b == ones                                  ? T(1)
            : b == zero_columns && j >= M.cols * 3 / 4 ? T(0)
            : b == subnormal                           ? T(i == 0 ? Limits::min() / 100 : 0)
            : b == tiny                                ? a * (Limits::min() / Limits::epsilon())
            : b == huge                                ? a * (Limits::max() / 1024)
            : b == nan && struck                       ? T(Limits::quiet_NaN())
            : b == infinite && struck                  ? T(Limits::infinity())
                                                       : a;
      });
    });
    Record record(n, kinds);
    factor(A, record, table);
    for (const Kind b : {before, ones, zero_columns, subnormal, tiny, huge, after}) {
      expect_factored(A, record, b);
      const Index first_zero = b == zero_columns ? n * 3 / 4 + 1 : 2;
      EXPECT_EQ(record.info()[b], b >= ones && b <= subnormal ? first_zero : 0);
    }
    EXPECT_FALSE(testing::all_finite(A.result(nan)));
    EXPECT_TRUE(testing::all_finite(A.result(infinite).sub(1, 0, m - 1, n)));
    for (Index j = 0; j < n; ++j) {
      EXPECT_TRUE(record.pivots(nan)[j] > j && record.pivots(nan)[j] <= m);
    }
  }
}

TYPED_TEST(Getrf, ReportsOrReplacesSmallPivotsWithoutInterchanges) {
  using T = TypeParam;
  using R = Real<T>;
  for (const auto& [name, table, m, n] : routes<T>()) {
    SCOPED_TRACE(name);
    const auto triangular = [](Index /*b*/, HostMatrix<T> M) {
      for_each(M, [&](T& a, Index i, Index j) { a = i > j ? T(0) : i == j ? T(2) : a; });
      M(0, 0) = T(R(-0.25));
      M(M.cols - 2, M.cols - 2) = M(M.cols - 1, M.cols - 1) = T(0);
    };
    Matrices<T> plain(m, n, 1, triangular);
    Record record(0, 2);
    factor(plain, record, table, false);
    EXPECT_EQ(record.info()[0], n - 1);

    Matrices<T> A(m, n, 2, triangular);
    const Buffer<R> tolerances({R(0.5), R(0.25)});
    tephra::lu::getrf<T>(*TestQueue(), A.batch(),
                         {{}, record.device_info(), true, 9, tolerances.data()}, table);
    A.fetch();
    record.fetch();
    EXPECT_EQ(record.info(), (std::vector<Info>{3, 2}));
    EXPECT_TRUE(A.result(0)(0, 0) == T(R(-0.5)) && A.result(0)(n - 1, n - 1) == T(R(0.5)));
    EXPECT_TRUE(A.result(1)(0, 0) == T(R(-0.25)) && A.result(1)(n - 2, n - 2) == T(R(0.25)));
  }
}

}  // namespace
}  // namespace tephra::test::lu
