/* C++ operators on the complex types, for host and device code, and real(), imag(), conj() and
   abs1() on all four scalar types. In C this header adds nothing. */
#ifndef MAGMA_OPERATORS_H
#define MAGMA_OPERATORS_H

#include "magma_types.h"

#ifdef __cplusplus

#define MAGMA_DEFINE_OPERATOR(op, assign, function, Complex, Real) \
  MAGMA_INLINE Complex operator op(Complex a, Complex b) {         \
    return function(a, b);                                         \
  }                                                                \
  MAGMA_INLINE Complex& operator assign(Complex& a, Complex b) {   \
    return a = a op b;                                             \
  }                                                                \
  MAGMA_INLINE Complex& operator assign(Complex& a, Real b) {      \
    return a = a op b;                                             \
  }

#define MAGMA_DEFINE_OPERATORS(p, Complex, Real)               \
  MAGMA_INLINE Real real(Real a) {                             \
    return a;                                                  \
  }                                                            \
  MAGMA_INLINE Real imag(Real) {                               \
    return 0;                                                  \
  }                                                            \
  MAGMA_INLINE Real conj(Real a) {                             \
    return a;                                                  \
  }                                                            \
  MAGMA_INLINE Real abs1(Real a) {                             \
    return a < 0 ? -a : a;                                     \
  }                                                            \
  MAGMA_INLINE Real real(Complex a) {                          \
    return a.x;                                                \
  }                                                            \
  MAGMA_INLINE Real imag(Complex a) {                          \
    return a.y;                                                \
  }                                                            \
  MAGMA_INLINE Complex conj(Complex a) {                       \
    return magma_##p##_conj(a);                                \
  }                                                            \
  MAGMA_INLINE Real abs1(Complex a) {                          \
    return magma_##p##_abs1(a);                                \
  }                                                            \
  MAGMA_INLINE Real fabs(Complex a) {                          \
    return magma_##p##_abs(a);                                 \
  }                                                            \
                                                               \
  MAGMA_INLINE Complex operator-(Complex a) {                  \
    return magma_##p##_negate(a);                              \
  }                                                            \
  MAGMA_INLINE Complex operator+(Complex a, Real b) {          \
    return magma_##p##_make(a.x + b, a.y);                     \
  }                                                            \
  MAGMA_INLINE Complex operator-(Complex a, Real b) {          \
    return magma_##p##_make(a.x - b, a.y);                     \
  }                                                            \
  MAGMA_INLINE Complex operator*(Complex a, Real b) {          \
    return magma_##p##_make(a.x * b, a.y * b);                 \
  }                                                            \
  MAGMA_INLINE Complex operator/(Complex a, Real b) {          \
    return magma_##p##_make(a.x / b, a.y / b);                 \
  }                                                            \
  MAGMA_DEFINE_OPERATOR(+, +=, magma_##p##_add, Complex, Real) \
  MAGMA_DEFINE_OPERATOR(-, -=, magma_##p##_sub, Complex, Real) \
  MAGMA_DEFINE_OPERATOR(*, *=, magma_##p##_mul, Complex, Real) \
  MAGMA_DEFINE_OPERATOR(/, /=, magma_##p##_div, Complex, Real) \
  MAGMA_INLINE Complex operator+(Real a, Complex b) {          \
    return b + a;                                              \
  }                                                            \
  MAGMA_INLINE Complex operator-(Real a, Complex b) {          \
    return -b + a;                                             \
  }                                                            \
  MAGMA_INLINE Complex operator*(Real a, Complex b) {          \
    return b * a;                                              \
  }                                                            \
  MAGMA_INLINE Complex operator/(Real a, Complex b) {          \
    return magma_##p##_make(a, 0) / b;                         \
  }                                                            \
                                                               \
  MAGMA_INLINE bool operator==(Complex a, Complex b) {         \
    return magma_##p##_equal(a, b);                            \
  }                                                            \
  MAGMA_INLINE bool operator==(Complex a, Real b) {            \
    return a.x == b && a.y == 0;                               \
  }                                                            \
  MAGMA_INLINE bool operator==(Real a, Complex b) {            \
    return b.x == a && b.y == 0;                               \
  }                                                            \
  MAGMA_INLINE bool operator!=(Complex a, Complex b) {         \
    return !(a == b);                                          \
  }                                                            \
  MAGMA_INLINE bool operator!=(Complex a, Real b) {            \
    return !(a == b);                                          \
  }                                                            \
  MAGMA_INLINE bool operator!=(Real a, Complex b) {            \
    return !(a == b);                                          \
  }

MAGMA_DEFINE_OPERATORS(c, magmaFloatComplex, float)
MAGMA_DEFINE_OPERATORS(z, magmaDoubleComplex, double)

#undef MAGMA_DEFINE_OPERATORS
#undef MAGMA_DEFINE_OPERATOR

#endif

#endif
