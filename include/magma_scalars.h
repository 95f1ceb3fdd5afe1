/* Arithmetic that is spelled alike in the four precisions: MAGMA_S_*, MAGMA_D_*, MAGMA_C_* and
   MAGMA_Z_*. ABS is the modulus, and ABS1 is |re| + |im|. Arguments are evaluated once. */
#include "magma_types.h"

#ifndef MAGMA_SCALARS_H
#define MAGMA_SCALARS_H

/* Division scales by the larger part of the divisor, so that no square overflows. */
#define MAGMA_DEFINE_COMPLEX(p, Complex, Real, fabs, hypot)                              \
  MAGMA_INLINE Complex magma_##p##_make(Real re, Real im) {                              \
    Complex a = {re, im};                                                                \
    return a;                                                                            \
  }                                                                                      \
  MAGMA_INLINE Complex magma_##p##_negate(Complex a) {                                   \
    return magma_##p##_make(-a.x, -a.y);                                                 \
  }                                                                                      \
  MAGMA_INLINE Complex magma_##p##_conj(Complex a) {                                     \
    return magma_##p##_make(a.x, -a.y);                                                  \
  }                                                                                      \
  MAGMA_INLINE Complex magma_##p##_add(Complex a, Complex b) {                           \
    return magma_##p##_make(a.x + b.x, a.y + b.y);                                       \
  }                                                                                      \
  MAGMA_INLINE Complex magma_##p##_sub(Complex a, Complex b) {                           \
    return magma_##p##_make(a.x - b.x, a.y - b.y);                                       \
  }                                                                                      \
  MAGMA_INLINE Complex magma_##p##_mul(Complex a, Complex b) {                           \
    return magma_##p##_make(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);               \
  }                                                                                      \
  MAGMA_INLINE Complex magma_##p##_div(Complex a, Complex b) {                           \
    const Real scale = fabs(b.x) < fabs(b.y) ? fabs(b.y) : fabs(b.x);                    \
    const Real re = b.x / scale;                                                         \
    const Real im = b.y / scale;                                                         \
    const Real norm = re * b.x + im * b.y;                                               \
    return magma_##p##_make((a.x * re + a.y * im) / norm, (a.y * re - a.x * im) / norm); \
  }                                                                                      \
  MAGMA_INLINE bool magma_##p##_equal(Complex a, Complex b) {                            \
    return a.x == b.x && a.y == b.y;                                                     \
  }                                                                                      \
  MAGMA_INLINE Real magma_##p##_abs(Complex a) {                                         \
    return hypot(a.x, a.y);                                                              \
  }                                                                                      \
  MAGMA_INLINE Real magma_##p##_abs1(Complex a) {                                        \
    return fabs(a.x) + fabs(a.y);                                                        \
  }

MAGMA_DEFINE_COMPLEX(c, magmaFloatComplex, float, fabsf, hypotf)
MAGMA_DEFINE_COMPLEX(z, magmaDoubleComplex, double, fabs, hypot)
#undef MAGMA_DEFINE_COMPLEX

#define MAGMA_S_MAKE(re, im) ((float)(re))
#define MAGMA_S_REAL(a) (a)
#define MAGMA_S_IMAG(a) (0.0f)
#define MAGMA_S_NEGATE(a) (-(a))
#define MAGMA_S_CONJ(a) (a)
#define MAGMA_S_ADD(a, b) ((a) + (b))
#define MAGMA_S_SUB(a, b) ((a) - (b))
#define MAGMA_S_MUL(a, b) ((a) * (b))
#define MAGMA_S_DIV(a, b) ((a) / (b))
#define MAGMA_S_EQUAL(a, b) ((a) == (b))
#define MAGMA_S_ABS(a) fabsf(a)
#define MAGMA_S_ABS1(a) fabsf(a)
#define MAGMA_S_ZERO (0.0f)
#define MAGMA_S_ONE (1.0f)
#define MAGMA_S_HALF (0.5f)
#define MAGMA_S_NEG_ONE (-1.0f)
#define MAGMA_S_NEG_HALF (-0.5f)

#define MAGMA_D_MAKE(re, im) ((double)(re))
#define MAGMA_D_REAL(a) (a)
#define MAGMA_D_IMAG(a) (0.0)
#define MAGMA_D_NEGATE(a) (-(a))
#define MAGMA_D_CONJ(a) (a)
#define MAGMA_D_ADD(a, b) ((a) + (b))
#define MAGMA_D_SUB(a, b) ((a) - (b))
#define MAGMA_D_MUL(a, b) ((a) * (b))
#define MAGMA_D_DIV(a, b) ((a) / (b))
#define MAGMA_D_EQUAL(a, b) ((a) == (b))
#define MAGMA_D_ABS(a) fabs(a)
#define MAGMA_D_ABS1(a) fabs(a)
#define MAGMA_D_ZERO (0.0)
#define MAGMA_D_ONE (1.0)
#define MAGMA_D_HALF (0.5)
#define MAGMA_D_NEG_ONE (-1.0)
#define MAGMA_D_NEG_HALF (-0.5)

#define MAGMA_C_MAKE(re, im) magma_c_make((float)(re), (float)(im))
#define MAGMA_C_REAL(a) ((a).x)
#define MAGMA_C_IMAG(a) ((a).y)
#define MAGMA_C_NEGATE(a) magma_c_negate(a)
#define MAGMA_C_CONJ(a) magma_c_conj(a)
#define MAGMA_C_ADD(a, b) magma_c_add(a, b)
#define MAGMA_C_SUB(a, b) magma_c_sub(a, b)
#define MAGMA_C_MUL(a, b) magma_c_mul(a, b)
#define MAGMA_C_DIV(a, b) magma_c_div(a, b)
#define MAGMA_C_EQUAL(a, b) magma_c_equal(a, b)
#define MAGMA_C_ABS(a) magma_c_abs(a)
#define MAGMA_C_ABS1(a) magma_c_abs1(a)
#define MAGMA_C_ZERO MAGMA_C_MAKE(0.0, 0.0)
#define MAGMA_C_ONE MAGMA_C_MAKE(1.0, 0.0)
#define MAGMA_C_HALF MAGMA_C_MAKE(0.5, 0.0)
#define MAGMA_C_NEG_ONE MAGMA_C_MAKE(-1.0, 0.0)
#define MAGMA_C_NEG_HALF MAGMA_C_MAKE(-0.5, 0.0)

#define MAGMA_Z_MAKE(re, im) magma_z_make((double)(re), (double)(im))
#define MAGMA_Z_REAL(a) ((a).x)
#define MAGMA_Z_IMAG(a) ((a).y)
#define MAGMA_Z_NEGATE(a) magma_z_negate(a)
#define MAGMA_Z_CONJ(a) magma_z_conj(a)
#define MAGMA_Z_ADD(a, b) magma_z_add(a, b)
#define MAGMA_Z_SUB(a, b) magma_z_sub(a, b)
#define MAGMA_Z_MUL(a, b) magma_z_mul(a, b)
#define MAGMA_Z_DIV(a, b) magma_z_div(a, b)
#define MAGMA_Z_EQUAL(a, b) magma_z_equal(a, b)
#define MAGMA_Z_ABS(a) magma_z_abs(a)
#define MAGMA_Z_ABS1(a) magma_z_abs1(a)
#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0.0, 0.0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1.0, 0.0)
#define MAGMA_Z_HALF MAGMA_Z_MAKE(0.5, 0.0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1.0, 0.0)
#define MAGMA_Z_NEG_HALF MAGMA_Z_MAKE(-0.5, 0.0)

/** x / y, rounded up. x >= 0 and y > 0. */
MAGMA_INLINE magma_int_t magma_ceildiv(magma_int_t x, magma_int_t y) {
  return x / y + (x % y > 0 ? 1 : 0);
}

/** The least multiple of y that is not under x. x >= 0 and y > 0. */
MAGMA_INLINE magma_int_t magma_roundup(magma_int_t x, magma_int_t y) {
  return magma_ceildiv(x, y) * y;
}

#endif
