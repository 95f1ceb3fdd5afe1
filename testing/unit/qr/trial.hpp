// A batch factored on the back end under test, in hostile surroundings.
#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <vector>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/tuning/geqrf_table.hpp"

namespace tephra::test {

struct Shape {
  Index m;
  Index n;
  Index count = 1;
  Index padding = 0;  ///< lda - m.
  Index shift = 0;    ///< Of the first matrix from an aligned address, in real numbers.

  friend std::ostream& operator<<(std::ostream& out, const Shape& s) {
    return out << s.count << " of " << s.m << "x" << s.n << ", lda = m + " << s.padding
               << ", shifted by " << s.shift;
  }
};

/// Padding, the gaps between matrices, tau and the workspace start as NaN, and info as garbage. The
/// constructor factors the batch, and fails the test if anything changed that should not have or
/// if an info is not zero.
template <Scalar T>
class Trial {
 public:
  /// Gets matrix b filled with uniform random numbers, and may change it.
  using Edit = std::function<void(Index b, HostMatrix<T> A)>;

  /// With no `table`, the device's own.
  explicit Trial(Shape shape, const tuning::GeqrfTable* table = nullptr, const Edit& edit = {});

  [[nodiscard]] HostMatrix<const T> input(Index b) const { return view(input_, b); }
  [[nodiscard]] HostMatrix<const T> factors(Index b) const { return view(factors_, b); }
  [[nodiscard]] const T* tau(Index b) const { return tau_.data() + b * tau_stride_; }

  /// Residual and orthogonality are within a small factor of LAPACK's on the same matrix, plus
  /// `slack` times epsilon.
  void expect_accurate(Index b, double slack = 4) const;
  /// R, the reflectors and tau are LAPACK's, to rounding, with each column of R judged by its own
  /// size. For a matrix that is well conditioned once its columns are scaled.
  void expect_same_as_lapack(Index b) const;
  /// Both, for every matrix.
  void expect_right() const;
  /// Whether matrix b came out with the same bits as matrix `other_b` of `other`.
  [[nodiscard]] bool same_bits(Index b, const Trial& other, Index other_b) const;

 private:
  struct Reference {
    std::vector<T> factors;  ///< With the batch's leading dimension.
    std::vector<T> tau;
  };

  [[nodiscard]] HostMatrix<const T> view(const std::vector<T>& all, Index b) const {
    return {all.data() + b * stride_, shape_.m, shape_.n, ld_};
  }
  [[nodiscard]] Reference lapack(Index b) const;
  void factor(const tuning::GeqrfTable* table);
  void expect_surroundings_untouched() const;

  Shape shape_;
  Index k_;
  Index ld_;
  Index stride_;
  Index tau_stride_;
  std::vector<T> input_;
  std::vector<T> factors_;
  std::vector<T> tau_;
};

}  // namespace tephra::test
