/* The types, constants and scalar helpers of the interface. */
#ifndef MAGMA_TYPES_H
#define MAGMA_TYPES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "magma_config.h"

#ifdef MAGMA_HAVE_CUDA
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
/* In C, cusparse.h warns by the hundred of its own use of the types that it deprecates. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <cusparse.h>
#pragma GCC diagnostic pop
#else
#include "magma_no_cuda.h"
#endif

/* The version of MAGMA's interface that the library offers. Build systems read these lines. */
#define MAGMA_VERSION_MAJOR 2
#define MAGMA_VERSION_MINOR 9
#define MAGMA_VERSION_MICRO 0
#define MAGMA_VERSION_STAGE ""

#define MagmaMaxGPUs 8

/* Marks an inline helper that kernels may call too. */
#if defined(__CUDACC__) || defined(__HIP__)
#define MAGMA_INLINE static inline __host__ __device__
#else
#define MAGMA_INLINE static inline
#endif

/* ---- Scalars and handles ---- */

#ifdef MAGMA_ILP64
typedef long long magma_int_t;
#else
typedef int magma_int_t;
#endif
typedef int magma_index_t;
typedef unsigned int magma_uindex_t;
typedef double real_Double_t;
typedef cuFloatComplex magmaFloatComplex;
typedef cuDoubleComplex magmaDoubleComplex;

typedef magma_int_t magma_device_t;
typedef struct magma_queue* magma_queue_t;
typedef cudaEvent_t magma_event_t;

/* ---- Pointers to device memory ---- */

typedef void* magma_ptr;
typedef magma_int_t* magmaInt_ptr;
typedef magma_index_t* magmaIndex_ptr;
typedef magma_uindex_t* magmaUIndex_ptr;
typedef float* magmaFloat_ptr;
typedef double* magmaDouble_ptr;
typedef magmaFloatComplex* magmaFloatComplex_ptr;
typedef magmaDoubleComplex* magmaDoubleComplex_ptr;

typedef const void* magma_const_ptr;
typedef const magma_int_t* magmaInt_const_ptr;
typedef const magma_index_t* magmaIndex_const_ptr;
typedef const magma_uindex_t* magmaUIndex_const_ptr;
typedef const float* magmaFloat_const_ptr;
typedef const double* magmaDouble_const_ptr;
typedef const magmaFloatComplex* magmaFloatComplex_const_ptr;
typedef const magmaDoubleComplex* magmaDoubleComplex_const_ptr;

/* ---- Options. Compiled programs depend on the numbers. ---- */

/* As in C, an option can hold any int, so that the library can refuse an illegal one. */
#ifdef __cplusplus
#define MAGMA_AS_INT : int
#else
#define MAGMA_AS_INT
#endif

typedef enum MAGMA_AS_INT { MagmaFalse = 0, MagmaTrue = 1 } magma_bool_t;
typedef enum MAGMA_AS_INT { MagmaRowMajor = 101, MagmaColMajor = 102 } magma_order_t;

typedef enum MAGMA_AS_INT {
  MagmaNoTrans = 111,
  MagmaTrans = 112,
  MagmaConjTrans = 113,
  Magma_ConjTrans = MagmaConjTrans
} magma_trans_t;

typedef enum MAGMA_AS_INT {
  MagmaUpper = 121,
  MagmaLower = 122,
  MagmaFull = 123,
  MagmaHessenberg = 124
} magma_uplo_t;

typedef magma_uplo_t magma_type_t;
typedef enum MAGMA_AS_INT { MagmaNonUnit = 131, MagmaUnit = 132 } magma_diag_t;
typedef enum MAGMA_AS_INT { MagmaLeft = 141, MagmaRight = 142, MagmaBothSides = 143 } magma_side_t;

typedef enum MAGMA_AS_INT {
  MagmaOneNorm = 171,
  MagmaRealOneNorm = 172,
  MagmaTwoNorm = 173,
  MagmaFrobeniusNorm = 174,
  MagmaInfNorm = 175,
  MagmaRealInfNorm = 176,
  MagmaMaxNorm = 177,
  MagmaRealMaxNorm = 178
} magma_norm_t;

typedef enum MAGMA_AS_INT {
  MagmaNoVec = 301,
  MagmaVec = 302,
  MagmaIVec = 303,
  MagmaAllVec = 304,
  MagmaSomeVec = 305,
  MagmaOverwriteVec = 306,
  MagmaBacktransVec = 307
} magma_vec_t;

typedef enum MAGMA_AS_INT {
  MagmaRangeAll = 311,
  MagmaRangeV = 312,
  MagmaRangeI = 313
} magma_range_t;
typedef enum MAGMA_AS_INT { MagmaQ = 322, MagmaP = 323 } magma_vect_t;
typedef enum MAGMA_AS_INT { MagmaForward = 391, MagmaBackward = 392 } magma_direct_t;
typedef enum MAGMA_AS_INT { MagmaColumnwise = 401, MagmaRowwise = 402 } magma_storev_t;
typedef enum MAGMA_AS_INT { Magma_CPU = 571, Magma_DEV = 572 } magma_location_t;

/* ---- Status codes. Between these and zero, -i means that argument i is illegal. ---- */

#define MAGMA_SUCCESS 0
#define MAGMA_ERR (-100)
#define MAGMA_ERR_NOT_INITIALIZED (-101)
#define MAGMA_ERR_REINITIALIZED (-102)
#define MAGMA_ERR_NOT_SUPPORTED (-103)
#define MAGMA_ERR_ILLEGAL_VALUE (-104)
#define MAGMA_ERR_NOT_FOUND (-105)
#define MAGMA_ERR_ALLOCATION (-106)
#define MAGMA_ERR_INTERNAL_LIMIT (-107)
#define MAGMA_ERR_UNALLOCATED (-108)
#define MAGMA_ERR_FILESYSTEM (-109)
#define MAGMA_ERR_UNEXPECTED (-110)
#define MAGMA_ERR_SEQUENCE_FLUSHED (-111)
#define MAGMA_ERR_HOST_ALLOC (-112)
#define MAGMA_ERR_DEVICE_ALLOC (-113)
#define MAGMA_ERR_CUDASTREAM (-114)
#define MAGMA_ERR_INVALID_PTR (-115)
#define MAGMA_ERR_UNKNOWN (-116)
#define MAGMA_ERR_NOT_IMPLEMENTED (-117)
#define MAGMA_ERR_NAN (-118)
#define MAGMA_SLOW_CONVERGENCE (-201)
#define MAGMA_DIVERGENCE (-202)
#define MAGMA_NONSPD (-203)
#define MAGMA_ERR_BADPRECOND (-204)
#define MAGMA_NOTCONVERGED (-205)
#define MAGMA_ERR_CUSPARSE (-3000)

#include "magma_scalars.h"

#endif
