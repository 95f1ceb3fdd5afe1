// A thread takes a whole column where there is a sum to form: these are a thousandth of a geev.
#include <cmath>

#include "control/core/limits.hpp"
#include "magmablas/auxiliary/for_each.hpp"
#include "magmablas/spectral/eigenvectors.hpp"

namespace tephra::eigenvectors {
namespace {

template <std::floating_point R>
TEPHRA_HOST_DEVICE double wide_abs2(Complex<R> z) {
  return abs2(Complex<double>(z.re, z.im));
}

/// Reads packed vectors as complex ones.
template <Scalar T>
struct Unpacked {
  Matrix<T> packed;
  const Value<T>* w;

  TEPHRA_HOST_DEVICE Value<T> operator()(Index i, Index j) const {
    if constexpr (!is_complex<T>) {
      if (w != nullptr && w[j].im > 0) {
        return {packed(i, j), packed(i, j + 1)};
      }
      if (w != nullptr && w[j].im < 0) {
        return {packed(i, j - 1), -packed(i, j)};
      }
    }
    return packed(i, j);
  }
};

template <Scalar T>
struct Unpacking {
  Unpacked<T> from;
  Matrix<Value<T>> V;

  TEPHRA_HOST_DEVICE void operator()(Index element) const {
    const Index j = element / V.rows;
    const Index i = element - j * V.rows;
    V(i, j) = from(i, j);
  }
};

template <Scalar T, class Vectors>
struct Packing {
  Vectors V;
  const Value<T>* w;
  Matrix<T> packed;

  TEPHRA_HOST_DEVICE void operator()(Index j) const {
    // Both columns of a pair come from the vector of the first.
    const bool second = !is_complex<T> && w[j].im < 0;
    const bool is_real = !is_complex<T> && w[j].im == 0;
    const auto at = [&](Index i) {
      const Value<T> element = V(i, second ? j - 1 : j);
      return is_real ? Value<T>(element.re) : element;
    };

    // Equal terms would all round one way, so the sum is compensated.
    double sum = 0;
    double lost = 0;
    double largest = 0;
    Index place = 0;
    for (Index i = 0; i < packed.rows; ++i) {
      const double square = wide_abs2(at(i));
      const double term = square + lost;
      lost = term - ((sum + term) - sum);
      sum += term;
      place = square > largest ? i : place;
      largest = greater(largest, square);
    }
    const Value<T> phase = conj(at(place)) / static_cast<Real<T>>(std::sqrt(largest));
    const Value<T> factor = phase / static_cast<Real<T>>(std::sqrt(sum));
    for (Index i = 0; i < packed.rows; ++i) {
      Value<T> element = at(i) * factor;
      element.im = i == place ? 0 : element.im;
      if constexpr (is_complex<T>) {
        packed(i, j) = element;
      } else {
        packed(i, j) = second ? element.im : element.re;
      }
    }
  }
};

template <std::floating_point R>
struct Residuals {
  Op op;
  Matrix<Complex<R>> S;
  Matrix<Complex<R>> X;
  const Complex<R>* w;
  Matrix<Complex<R>> V;
  R* sizes;

  TEPHRA_HOST_DEVICE void operator()(Index j) const {
    const Complex<R> value = op == Op::none ? w[j] : conj(w[j]);
    const auto residual = [&](Index i) { return S(i, j) - X(i, j) * value; };
    double of_residual = 0;
    double of_vector = 0;
    Complex<R> along = 0;
    for (Index i = 0; i < S.rows; ++i) {
      of_residual += wide_abs2(residual(i));
      of_vector += wide_abs2(X(i, j));
      along += conj(V(i, j)) * residual(i);
    }
    // A vector whose length is out of range has no size at all.
    const bool in_range = std::isfinite(static_cast<R>(of_vector));
    sizes[j] = in_range ? static_cast<R>(std::sqrt(of_residual / of_vector)) : not_a_number<R>;
    for (Index i = 0; i < S.rows; ++i) {
      S(i, j) = residual(i) - V(i, j) * along;
    }
  }
};

template <std::floating_point R>
struct Gaps {
  Matrix<Complex<R>> C;
  const Complex<R>* w;
  R blur;

  TEPHRA_HOST_DEVICE void operator()(Index element) const {
    const Index j = element / C.rows;
    const Index i = element - j * C.rows;
    const Complex<R> gap = w[j] - w[i];
    C(i, j) = abs2(gap) > blur * blur ? C(i, j) * (gap / abs2(gap)) : Complex<R>(0);
  }
};

}  // namespace

template <Scalar T>
void unpack(Queue& queue, Matrix<T> packed, const Value<T>* w, Matrix<Value<T>> V) {
  for_each_anywhere(queue, V.rows * V.cols, Unpacking<T>{{packed, w}, V});
}

template <Scalar T>
void pack(Queue& queue, Matrix<Value<T>> V, const Value<T>* w, Matrix<T> packed) {
  for_each_anywhere(queue, V.cols, Packing<T, Matrix<Value<T>>>{V, w, packed});
}

template <Scalar T>
void normalize(Queue& queue, Matrix<T> from, const Value<T>* w, Matrix<T> to) {
  for_each_anywhere(queue, to.cols, Packing<T, Unpacked<T>>{{from, w}, w, to});
}

template <std::floating_point R>
void form_residuals(Queue& queue, Op op, Matrix<Complex<R>> S, Matrix<Complex<R>> X,
                    const Complex<R>* w, Matrix<Complex<R>> V, R* sizes) {
  for_each_anywhere(queue, S.cols, Residuals<R>{op, S, X, w, V, sizes});
}

template <std::floating_point R>
void divide_by_gaps(Queue& queue, Matrix<Complex<R>> C, const Complex<R>* w, R blur) {
  for_each_anywhere(queue, C.rows * C.cols, Gaps<R>{C, w, blur});
}

#define TEPHRA_INSTANTIATE(T)                                                 \
  template void unpack(Queue&, Matrix<T>, const Value<T>*, Matrix<Value<T>>); \
  template void normalize(Queue&, Matrix<T>, const Value<T>*, Matrix<T>);     \
  template void pack(Queue&, Matrix<Value<T>>, const Value<T>*, Matrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

#define TEPHRA_INSTANTIATE_REAL(R)                                                 \
  template void form_residuals(Queue&, Op, Matrix<Complex<R>>, Matrix<Complex<R>>, \
                               const Complex<R>*, Matrix<Complex<R>>, R*);         \
  template void divide_by_gaps(Queue&, Matrix<Complex<R>>, const Complex<R>*, R);
TEPHRA_INSTANTIATE_REAL(float)
TEPHRA_INSTANTIATE_REAL(double)

}  // namespace tephra::eigenvectors
