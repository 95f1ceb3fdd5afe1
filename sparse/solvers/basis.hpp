// An orthonormal basis S on the device, with A S beside it: the search space of LOBPCG. What is as
// small as the basis is wide is computed on the host.
#pragma once

#include <vector>

#include "control/vendor/lapack_spectral.hpp"
#include "sparse/core/engine.hpp"
#include "sparse/formats/operator.hpp"

namespace tephra::sparse {

/// A small host matrix, which starts as zeros.
template <Scalar T>
struct Small {
  Small(Index m, Index n) : rows(m), cols(n), elements(m * n, T(0)) {}

  T& operator()(Index i, Index j) { return elements[i + j * rows]; }
  [[nodiscard]] HostMatrix<T> view() { return {elements.data(), rows, cols, rows}; }

  /// Overwrites a Hermitian matrix, which is finite, not empty and given by its lower triangle,
  /// with its eigenvectors. Returns the eigenvalues, ascending.
  std::vector<Real<T>> diagonalize() {
    std::vector<Real<T>> values(rows);
    if (lapack::heevd(lapack::Job::vectors, Uplo::lower, view(), values.data()) != 0) {
      throw Error(ErrorCode::unexpected, "LAPACK's eigensolver did not converge");
    }
    return values;
  }

  Index rows;
  Index cols;
  std::vector<T> elements;
};

/// Its routines wait for the queue, and throw a Failure if they meet a NaN or an infinity.
template <Scalar T>
class Basis {
 public:
  Basis(Engine<T>& engine, const Operator<T>& A, Index capacity);

  [[nodiscard]] Index size() const { return size_; }
  /// Columns from size() on are the caller's, to put candidates in.
  [[nodiscard]] T* vector(Index j) const { return S_[j]; }
  [[nodiscard]] T* image(Index j) const { return AS_[j]; }

  void clear() { size_ = 0; }

  /// Adds what the first `count` candidates have that is new, which may be nothing.
  void extend(Index count);

  /// S^H A S.
  Small<T> projection() { return inner_products(columns(S_), columns(AS_)); }

  /// Replaces S by S C, for a C with orthonormal columns.
  void rotate(const Small<T>& C);

 private:
  [[nodiscard]] Matrix<T> columns(const Work<T>& of) const { return of.matrix().columns(0, size_); }
  Small<T> inner_products(Matrix<T> X, Matrix<T> Y);
  /// Leaves X C in the first columns of X.
  void transform(Matrix<T> X, const Small<T>& C);
  Index orthonormalize(Matrix<T> W, bool again);

  Engine<T>& engine_;
  const Operator<T>& A_;
  Work<T> S_;
  Work<T> AS_;
  Work<T> spare_;
  Work<T> small_;
  Index size_ = 0;
};

}  // namespace tephra::sparse
