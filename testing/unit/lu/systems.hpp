// Batches on the back end under test, in hostile surroundings.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <limits>
#include <vector>

#include "src/lu/solve.hpp"
#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test::lu {

using Scalars = ::testing::Types<float, double, Complex<float>, Complex<double>>;

template <Scalar T>
inline constexpr double epsilon = std::numeric_limits<Real<T>>::epsilon();

struct Size {
  Index m;
  Index n;
};

/// Random matrices with NaN in their padding and between them. They start one real number past an
/// aligned address. The batch is of variable size if the sizes differ.
template <Scalar T>
class Matrices {
 public:
  /// Gets matrix b filled with uniform random numbers, and may change it.
  using Edit = std::function<void(Index b, HostMatrix<T> A)>;

  explicit Matrices(const std::vector<Size>& sizes, const Edit& edit = {});
  Matrices(Index m, Index n, Index count, const Edit& edit = {})
      : Matrices(std::vector<Size>(count, {m, n}), edit) {}

  /// Reads the results, and fails the test if anything around them has changed.
  void fetch();

  [[nodiscard]] const Batch<T>& batch() const { return batch_; }
  [[nodiscard]] HostMatrix<const T> input(Index b) const { return view(input_.data(), b); }
  [[nodiscard]] HostMatrix<const T> result(Index b) const { return view(result_.data(), b); }

 private:
  template <class Part>
  [[nodiscard]] auto view(Part* parts, Index b) const {
    using Element = std::conditional_t<std::is_const_v<Part>, const T, T>;
    return HostMatrix<Element>{reinterpret_cast<Element*>(parts + starts_[b]), sizes_[b].m,
                               sizes_[b].n, sizes_[b].m + 1};
  }

  std::vector<Size> sizes_;
  std::vector<Index> starts_;
  std::vector<Real<T>> input_;
  std::vector<Real<T>> result_;
  Buffer<Real<T>> device_;
  Buffer<T*> pointers_;
  Buffer<Info> dimensions_;
  Batch<T> batch_;
};

/// Pivots and info that start as garbage.
class Record {
 public:
  static constexpr Info garbage = -77;

  Record(Index length, Index count)
      : stride_(length + 1),
        device_pivots_(std::vector<Info>(stride_ * count, garbage)),
        pointers_(device_pivots_.pointers(count, stride_)),
        device_info_(std::vector<Info>(count, garbage)) {}

  template <Scalar T>
  [[nodiscard]] tephra::lu::Pivoting<T> pivoting(bool interchanges = true) const {
    return {{interchanges ? pointers() : nullptr}, device_info()};
  }
  [[nodiscard]] Info** pointers() const { return pointers_.data(); }
  [[nodiscard]] Info* device_info() const { return device_info_.data(); }

  void fetch() {
    pivots_ = device_pivots_.download();
    info_ = device_info_.download();
  }
  [[nodiscard]] const Info* pivots(Index b) const { return pivots_.data() + b * stride_; }
  [[nodiscard]] const std::vector<Info>& info() const { return info_; }

 private:
  Index stride_;
  Buffer<Info> device_pivots_;
  Buffer<Info*> pointers_;
  Buffer<Info> device_info_;
  std::vector<Info> pivots_;
  std::vector<Info> info_;
};

/// Factors A, and fetches it and the record.
template <Scalar T>
void factor(Matrices<T>& A, Record& record, const tuning::GetrfTable& table = {},
            bool interchanges = true);

/// Matrix b has a residual of order epsilon, and if there were `interchanges`, the multipliers of
/// partial pivoting and no pivot too many.
template <Scalar T>
void expect_factored(const Matrices<T>& A, const Record& record, Index b, bool interchanges = true);

/// Makes a matrix that needs no interchanges.
template <Scalar T>
void make_dominant(Index b, HostMatrix<T> A);

template <Scalar T>
bool same_bits(HostMatrix<const T> A, HostMatrix<const T> B);

}  // namespace tephra::test::lu
