// The parts of a tester that can be judged without running one.
#include <gtest/gtest.h>

#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "testing/frame/batch_file.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/options.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/timing.hpp"
#include "testing/unit/frame/files.hpp"

namespace tephra::testing {
namespace {

using Arguments = std::vector<const char*>;
using Sizes = std::vector<Size>;

TEST(Options, SizesMayBeRangesInEitherPosition) {
  EXPECT_EQ(parse_sizes("7"), (Sizes{{7, 7}}));
  EXPECT_EQ(parse_sizes("7,0,3"), (Sizes{{7, 0}}));
  EXPECT_EQ(parse_sizes("2:7:2"), (Sizes{{2, 2}, {4, 4}, {6, 6}}));
  EXPECT_EQ(parse_sizes("9:5:-4,3"), (Sizes{{9, 3}, {5, 3}}));
  EXPECT_EQ(parse_sizes("8:8:0,1:2:1"), (Sizes{{8, 1}, {8, 2}}));
  EXPECT_EQ(parse_sizes("10:90:10,1:2:1"), (Sizes{{10, 1}, {20, 2}}));
}

TEST(Options, ReadsFlagsInAnyOrder) {
  const Options options =
      parse_options(Arguments{"--cond", "1e3", "-n", "4", "--matrix", "svd_geo", "-N", "5,6", "-c",
                              "--nocheck", "-l", "--ngpu", "1", "--batch", "0", "--tol", "2.5"});
  EXPECT_EQ(options.sizes, (Sizes{{4, 4}, {5, 6}}));
  EXPECT_EQ(options.recipe.kind, MatrixKind::svd);
  EXPECT_EQ(options.recipe.cond, 1e3);
  EXPECT_EQ(options.batch, 0);
  EXPECT_EQ(options.tol, 2.5);
  EXPECT_TRUE(options.lapack && !options.check);
  EXPECT_EQ(options.ignored, std::vector<std::string>{"--ngpu"});
}

TEST(Options, NamesWhatIsWrong) {
  const std::vector<std::pair<Arguments, const char*>> cases = {
      {{"--chekc"}, "--chekc: no such flag"},
      {{""}, "no such flag"},
      {{"--batch"}, "--batch: its value is missing"},
      {{"--batch", "1e3"}, "--batch: '1e3' is not a whole number"},
      {{"-n", "-1"}, "-n: '-1' is not a whole number from 0"},
      {{"-n", "3000000000"}, "to 2147483647"},
      {{"-n", "4,"}, "-n: '' is not"},
      {{"-n", "1:9"}, "is not start:stop:step"},
      {{"-n", "9:1:1"}, "steps away from its stop"},
      {{"-n", "1:2000000000:1"}, "over a million"},
      {{"-n", "1,2,3,4"}, "at most m,n,k"},
      {{"--tol", "nan"}, "--tol: 'nan' is not a finite number"},
      {{"--cond", "0.5"}, "of at least 1"},
      {{"--matrix", "hilbert"}, "--matrix: no matrix is named 'hilbert'"},
      {{"--norm", "2"}, "--norm: '2' is not M, 1, I or F"},
      {{"--block", "4"}, "--block needs --input"},
      {{"--input", "a.npy", "-N", "4"}, "cannot go with --input"},
      {{"--output", "a.npy"}, "it needs one size"}};
  for (const auto& entry : cases) {
    EXPECT_TRUE(refuses<std::invalid_argument>([&] { parse_options(entry.first); }, entry.second));
  }
}

TEST(Timing, LeavesOutPreparationAndOutliers) {
  const auto pause = [](int ms) { std::this_thread::sleep_for(std::chrono::milliseconds(ms)); };
  std::string calls;
  const auto prepare = [&] {
    calls += 'p';
    pause(20);
  };
  const auto run = [&] {
    calls += 'r';
    if (calls.size() == 4) {
      pause(250);
    }
  };
  EXPECT_LT(median_ms(prepare, run, 1e9), 20);
  EXPECT_EQ(calls.size(), 2U * 12);

  calls.clear();
  EXPECT_GE(median_ms(prepare, run, 100), 250);
  EXPECT_EQ(calls, "prpr");
}

TEST(Parallel, VisitsEachMatrixOnceAndPassesOnExceptions) {
  for (const Index count : {0, 1, 1000}) {
    std::vector<int> visits(count);
    for_each_matrix(count, [&](Index b) { ++visits[b]; });
    EXPECT_EQ(visits, std::vector<int>(count, 1));
  }
  const auto work = [](Index b) {
    if (b == 500) {
      throw std::range_error("matrix 500");
    }
  };
  EXPECT_THROW(for_each_matrix(1000, work), std::range_error);
}

TEST(Flops, QrHasTheTextbookLeadingTerms) {
  EXPECT_NEAR(geqrf_flops<double>(3000, 3000) / 36e9, 1, 1e-3);
  EXPECT_NEAR(geqrf_flops<float>(9000, 3000) / 144e9, 1, 1e-3);
  EXPECT_NEAR(geqrf_flops<Complex<float>>(3000, 9000) / (4 * 144e9), 1, 1e-3);
}

TEST(DiagonalBlocks, IncludeALastSmallerOne) {
  const ScratchFile file(
      "a.mtx", "%%MatrixMarket matrix array real general\n3 3\n1\n2\n3\n4\n5\n6\n7\n8\n9");
  const auto blocks = [&](Index order) {
    const HostBatch batch = load_batch(Type::d, file.path(), order, 4).batch;
    std::vector<double> elements;
    for (Index b = 0; b < batch.layout().count; ++b) {
      for_each<double>(batch[b], [&](double a, Index, Index) { elements.push_back(a); });
    }
    return elements;
  };
  EXPECT_EQ(blocks(1), (std::vector<double>{1, 5, 9}));
  EXPECT_EQ(blocks(2), (std::vector<double>{1, 2, 4, 5, 9, 0, 0, 0}));
  EXPECT_EQ(blocks(0), (std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9}));
  EXPECT_EQ(blocks(100), blocks(0));
}

TEST(DiagonalBlocks, AMatrixTooLargeToBeDenseIsRefused) {
  const ScratchFile file("a.mtx",
                         "%%MatrixMarket matrix coordinate real general\n4000000 4000000 0");
  EXPECT_TRUE(refuses([&] { load_batch(Type::d, file.path(), 0, 1); }, "try a smaller --block"));
}

}  // namespace
}  // namespace tephra::testing
