// The steps between the matrix products that turn right eigenvectors into left ones. They run on
// every back end. All matrices are square, and `w` is the device's array of their eigenvalues.
//
// A real matrix has its vectors packed as by LAPACK: for a conjugate pair, the real and imaginary
// parts of the vector whose eigenvalue has the positive imaginary part.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::eigenvectors {

/// The type of the eigenvalues of a matrix of T.
template <Scalar T>
using Value = Complex<Real<T>>;

/// V gets one vector in each column. With a null `w`, it gets the elements as they are.
template <Scalar T>
TEPHRA_EXPORT void unpack(Queue& queue, Matrix<T> packed, const Value<T>* w, Matrix<Value<T>> V);

/// The reverse, with each vector scaled to length 1 and so that its largest element is real.
template <Scalar T>
TEPHRA_EXPORT void pack(Queue& queue, Matrix<Value<T>> V, const Value<T>* w, Matrix<T> packed);

/// Scales vectors in that way, from one packed matrix to another.
template <Scalar T>
TEPHRA_EXPORT void normalize(Queue& queue, Matrix<T> from, const Value<T>* w, Matrix<T> to);

/// S is op(A) X on entry. Subtracts X op(diag(w)), and sets sizes[j] to the length of column j over
/// that of X's. Then takes from each column its part along that of V, which has length 1.
template <std::floating_point R>
TEPHRA_EXPORT void form_residuals(Queue& queue, Op op, Matrix<Complex<R>> S, Matrix<Complex<R>> X,
                                  const Complex<R>* w, Matrix<Complex<R>> V, R* sizes);

/// Divides C(i, j) by conj(w[j] - w[i]), or zeroes it if that is no more than `blur` in size.
template <std::floating_point R>
TEPHRA_EXPORT void divide_by_gaps(Queue& queue, Matrix<Complex<R>> C, const Complex<R>* w, R blur);

}  // namespace tephra::eigenvectors
