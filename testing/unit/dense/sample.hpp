// Single matrices in hostile surroundings, for routines that take them on either side.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "control/core/options.hpp"
#include "magma_v2.h"
#include "testing/frame/dense.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/pick.hpp"
#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/scratch_limit.hpp"
#include "testing/unit/support/setting.hpp"

/// T's member of a family of entry points: MAGMA(getrf_gpu).
#define MAGMA(name) \
  ::tephra::testing::pick<T>(magma_s##name, magma_d##name, magma_c##name, magma_z##name)

namespace tephra::test::dense_tests {

using Scalars = ::testing::Types<float, double, Complex<float>, Complex<double>>;
using testing::MatrixKind;

/// What an error that is relative to the norms of the operands may reach.
template <Scalar T>
inline constexpr double bound = 20 * std::numeric_limits<Real<T>>::epsilon();

template <Scalar T>
inline const T not_a_number = std::numeric_limits<Real<T>>::quiet_NaN();

inline magma_uplo_t c_uplo(Uplo uplo) {
  return uplo == Uplo::lower ? MagmaLower : MagmaUpper;
}

/// A matrix with NaN in its padding, one element into its allocation.
template <Scalar T>
class Sample {
 public:
  using CType =
      decltype(testing::pick<T>(float{}, double{}, magmaFloatComplex{}, magmaDoubleComplex{}));

  Sample(int m, int n, MatrixKind kind = MatrixKind::rands)
      : rows(m), cols(n), ld(m + 1), input_(1 + Index{ld} * n, not_a_number<T>) {
    if (m > 0 && n > 0) {
      testing::generate(edit(), kind, 1000 * m + n, 50);
    }
  }

  [[nodiscard]] HostMatrix<T> edit() { return {input_.data() + 1, rows, cols, ld}; }

  /// Puts NaN in the strict triangle that `uplo` leaves out.
  void keep_only(Uplo uplo) {
    testing::for_each(edit(), [=](T& a, Index i, Index j) {
      a = (uplo == Uplo::lower ? i < j : i > j) ? not_a_number<T> : a;
    });
  }

  /// A fresh copy of the input, for a routine to work on.
  CType* place(Space where) {
    result_ = input_;
    device_.reset();
    if (where == Space::device) {
      device_.emplace(input_);
    }
    return data();
  }

  /// The copy, as it stands.
  [[nodiscard]] CType* data() {
    return reinterpret_cast<CType*>((device_ ? device_->data() : result_.data()) + 1);
  }

  [[nodiscard]] HostMatrix<const T> input() const { return {input_.data() + 1, rows, cols, ld}; }

  /// Fails the test if anything that was NaN no longer is.
  HostMatrix<const T> result() {
    if (device_) {
      const std::vector<T> fetched = device_->download();
      std::copy(fetched.begin(), fetched.end(), result_.begin());
    }
    Index lost = 0;
    for (std::size_t i = 0; i < input_.size(); ++i) {
      lost += std::isnan(real(input_[i])) && !std::isnan(real(result_[i])) ? 1 : 0;
    }
    EXPECT_EQ(lost, 0) << "elements outside the matrix were written";
    return {result_.data() + 1, rows, cols, ld};
  }

  [[nodiscard]] bool unchanged() {
    result();
    return std::memcmp(input_.data(), result_.data(), input_.size() * sizeof(T)) == 0;
  }

  int rows;
  int cols;
  int ld;

 private:
  std::vector<T> input_;
  std::vector<T> result_;
  std::optional<Buffer<T>> device_;
};

/// Calls `check(where)` on each route and for each home of the matrices, with narrow panels.
inline void on_every_route(const std::function<void(Space)>& check) {
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  for (const char* route : routes) {
    const Setting forced("MAGMA_ROUTE", route);
    for (const Space where : {Space::host, Space::device}) {
      SCOPED_TRACE(std::string(route) + (where == Space::host ? ", host" : ", device"));
      check(where);
    }
  }
}

/// Calls `check(where, m, n)` with seeded sizes, routes, block sizes and room on the device.
template <Scalar T>
void with_random_settings(int trials, const std::function<void(Space, int, int)>& check) {
  std::mt19937 engine(static_cast<int>(precision_of<T>));
  const auto up_to = [&](int most) { return 1 + static_cast<int>(engine() % most); };
  for (int trial = 0; trial < trials; ++trial) {
    SCOPED_TRACE("trial " + std::to_string(trial));
    const int m = up_to(70);
    const int n = up_to(70);
    const Setting route("MAGMA_ROUTE", routes[up_to(routes.size()) - 1]);
    const Setting width("MAGMA_BLOCK_SIZE", up_to(40));
    const Setting cap("MAGMA_DEVICE_MEMORY_KB", 2 + Index{sizeof(T)} * m * (1 + up_to(90)) / 1024);
    check(trial % 3 == 0 ? Space::device : Space::host, m, n);
  }
}

/// Calls `check()` on each route that uses the device, with room there for about `columns` columns
/// of `rows` elements. Any larger allocation fails.
template <Scalar T>
void short_of_memory(Index rows, Index columns, const std::function<void()>& check) {
  const Index kilobytes = ceil_div<Index>(rows * columns * sizeof(T), 1024);
  const Setting cap("MAGMA_DEVICE_MEMORY_KB", kilobytes);
  const ScratchLimit limit(kilobytes << 10);
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  for (const char* route : {"hybrid", "gpu", "vendor"}) {
    SCOPED_TRACE(route);
    const Setting forced("MAGMA_ROUTE", route);
    check();
  }
}

}  // namespace tephra::test::dense_tests
