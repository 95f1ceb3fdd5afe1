// Operands for the batched BLAS, and the textbook sums that judge the results.
#pragma once

#include <complex>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "testing/unit/support/buffer.hpp"

namespace tephra::test::blas {

using Number = std::complex<double>;

template <Scalar T>
T to_scalar(Number x) {
  if constexpr (is_complex<T>) {
    return {static_cast<Real<T>>(x.real()), static_cast<Real<T>>(x.imag())};
  } else {
    return static_cast<T>(x.real());
  }
}

/// Calls `body.operator()<T>()` for each scalar type.
template <class Body>
void for_each_scalar(Body body) {
  body.template operator()<float>();
  body.template operator()<double>();
  body.template operator()<Complex<float>>();
  body.template operator()<Complex<double>>();
}

/// One size of each matrix in a batch.
using Sizes = std::vector<Info>;

enum class Placement : char {
  aligned,  ///< Every column starts on 16 bytes.
  skewed,   ///< One real number into the allocation, with an odd leading dimension.
};

/// Matrices with NaN around them, on the device and, as they were at first, on the host.
class Operand {
 public:
  /// Random matrices that op turns into `rows` by `cols` ones.
  Operand(Precision precision, Op op, const Sizes& rows, const Sizes& cols, Placement placement);
  /// Random vectors, as rows whose leading dimension is the increment.
  Operand(Precision precision, const Sizes& lengths, Info increment,
          Placement placement = Placement::skewed);

  /// These change the host's copy and the device's. The first keeps the triangle's inverse small,
  /// and the second leaves NaN outside it, and on the diagonal if that is implied.
  Operand& make_dominant();
  Operand& keep(Uplo uplo, Diag diag = Diag::non_unit);
  Operand& scale(double factor);
  Operand& set(Index matrix, Index i, Index j, Number value);
  /// Replaces each element x by `change(x, matrix, i, j)`.
  Operand& change(const std::function<Number(Number, Index, Index, Index)>& change);

  [[nodiscard]] Info count() const { return static_cast<Info>(rows_.size()); }
  [[nodiscard]] Info ld() const { return lds_.front(); }
  /// From one matrix to the next, if all have one shape.
  [[nodiscard]] Info stride() const { return static_cast<Info>(starts_[1] - starts_[0]); }
  [[nodiscard]] Info* device_rows() const { return device_sizes_->data(); }
  [[nodiscard]] Info* device_cols() const { return device_rows() + count(); }
  [[nodiscard]] Info* device_lds() const { return device_cols() + count(); }

  template <class T>
  [[nodiscard]] T* first() const {
    return static_cast<T*>(address(0));
  }
  template <class T>
  [[nodiscard]] T** pointers() const {
    return reinterpret_cast<T**>(pointers_->data());
  }

  /// A variable-size view, unless all matrices have one shape.
  template <Scalar T>
  [[nodiscard]] Batch<T> view() const {
    const Batch<char> shape = untyped_view();
    return shape.varies()
               ? Batch<T>::variable(pointers<T>(), shape.rows_of, shape.cols_of, shape.ld_of,
                                    shape.rows, shape.cols, count())
               : Batch<T>::from_pointers(pointers<T>(), shape.rows, shape.cols, ld(), count());
  }

  /// Everything in the allocation, as the device has it now.
  [[nodiscard]] std::vector<Number> download() const;
  [[nodiscard]] const std::vector<Number>& initial() const { return values_; }
  [[nodiscard]] Precision precision() const { return precision_; }

  /// Where op(A)(i, j) is among the values, and the shape of op(A).
  [[nodiscard]] Index place(Index matrix, Op op, Index i, Index j) const;
  [[nodiscard]] Index rows(Index matrix, Op op) const {
    return (op == Op::none ? rows_ : cols_)[matrix];
  }
  [[nodiscard]] Index cols(Index matrix, Op op) const {
    return (op == Op::none ? cols_ : rows_)[matrix];
  }

 private:
  void create(bool skewed);
  [[nodiscard]] void* address(Index matrix) const;
  [[nodiscard]] Batch<char> untyped_view() const;

  Precision precision_;
  Sizes rows_;
  Sizes cols_;
  Sizes lds_;
  std::vector<Index> starts_;
  std::vector<Number> values_;
  std::size_t skew_ = 0;  ///< In bytes.
  std::unique_ptr<Buffer<std::byte>> device_;
  std::unique_ptr<Buffer<std::byte*>> pointers_;
  std::unique_ptr<Buffer<Info>> device_sizes_;
};

/// alpha op_a(A) op_b(B).
struct Term {
  Number alpha;
  Op op_a;
  const Operand* A;
  Op op_b;
  const Operand* B;
};

struct Update {
  std::vector<Term> terms;
  Number beta;
  Uplo uplo = Uplo::full;
  bool hermitian = false;
  bool is_gemv = false;
};

struct Triangle {
  Side side;
  Uplo uplo;
  Op op;
  Diag diag;
};

/// All 24 of them.
std::vector<Triangle> every_triangle();

// Each of these returns the first fault in what the device now holds, or "". It is a fault to
// change anything else in the result's allocation. The imaginary parts of factors count for
// complex operands only.

std::string update_fault(const Update& update, const Operand& C);
std::string trsm_fault(Triangle triangle, Number alpha, const Operand& A, const Operand& B);
std::string trmm_fault(Triangle triangle, Number alpha, const Operand& A, const Operand& B);
std::string copy_fault(Uplo uplo, Op op, const Operand& from, const Operand& to);
std::string fill_fault(Uplo uplo, Number off_diagonal, Number diagonal, const Operand& A);
std::string change_fault(const Operand& A);

}  // namespace tephra::test::blas
