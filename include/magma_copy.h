/* The copies under their everyday names, and by type. magma_runtime.h has the contracts. */
#ifndef MAGMA_COPY_H
#define MAGMA_COPY_H

#include "magma_runtime.h"

#define magma_setvector(...) magma_setvector_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_setvector_async(...) \
  magma_setvector_async_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_getvector(...) magma_getvector_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_getvector_async(...) \
  magma_getvector_async_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_copyvector(...) magma_copyvector_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_copyvector_async(...) \
  magma_copyvector_async_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)

#define magma_setmatrix(...) magma_setmatrix_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_setmatrix_async(...) \
  magma_setmatrix_async_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_getmatrix(...) magma_getmatrix_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_getmatrix_async(...) \
  magma_getmatrix_async_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_copymatrix(...) magma_copymatrix_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)
#define magma_copymatrix_async(...) \
  magma_copymatrix_async_internal(__VA_ARGS__, __func__, __FILE__, __LINE__)

/** Each copy has typed forms without `elemSize`, such as magma_dsetmatrix and
 * magma_zgetvector_async, for the types below. */
#define MAGMA_DEFINE_COPY(prefix, T, direction, suffix)                                           \
  static inline void prefix##direction##vector##suffix(                                           \
      magma_int_t n, const T* x, magma_int_t incx, T* y, magma_int_t incy, magma_queue_t queue) { \
    magma_##direction##vector##suffix(n, sizeof(T), x, incx, y, incy, queue);                     \
  }                                                                                               \
  static inline void prefix##direction##matrix##suffix(magma_int_t m, magma_int_t n, const T* A,  \
                                                       magma_int_t lda, T* B, magma_int_t ldb,    \
                                                       magma_queue_t queue) {                     \
    magma_##direction##matrix##suffix(m, n, sizeof(T), A, lda, B, ldb, queue);                    \
  }

#define MAGMA_DEFINE_COPIES(prefix, T)      \
  MAGMA_DEFINE_COPY(prefix, T, set, )       \
  MAGMA_DEFINE_COPY(prefix, T, get, )       \
  MAGMA_DEFINE_COPY(prefix, T, copy, )      \
  MAGMA_DEFINE_COPY(prefix, T, set, _async) \
  MAGMA_DEFINE_COPY(prefix, T, get, _async) \
  MAGMA_DEFINE_COPY(prefix, T, copy, _async)

MAGMA_DEFINE_COPIES(magma_s, float)
MAGMA_DEFINE_COPIES(magma_d, double)
MAGMA_DEFINE_COPIES(magma_c, magmaFloatComplex)
MAGMA_DEFINE_COPIES(magma_z, magmaDoubleComplex)
MAGMA_DEFINE_COPIES(magma_i, magma_int_t)
MAGMA_DEFINE_COPIES(magma_index_, magma_index_t)
MAGMA_DEFINE_COPIES(magma_uindex_, magma_uindex_t)

#undef MAGMA_DEFINE_COPIES
#undef MAGMA_DEFINE_COPY

#endif
