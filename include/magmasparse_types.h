/* The types and constants of libmagma_sparse. */
#ifndef MAGMASPARSE_TYPES_H
#define MAGMASPARSE_TYPES_H

#include "magma_types.h"

/* A solver's status beside those of magma_types.h: its recurrence would divide by zero. */
#define MAGMA_BREAKDOWN (-206)

/* How a matrix is stored. Indices start at 0.
 *
 * Magma_CSR    Row i is entries row[i] to row[i + 1] - 1 of col and val, in any order.
 * Magma_COO    Entry k is in row rowidx[k], or row[k] if rowidx is null. The library sets both to
 *              one array. On the device the rows ascend, which magma_?mtransfer sees to.
 * Magma_ELL    Entry k of row i is at i + k num_rows, for k < max_nnz_row.
 * Magma_SELLP  Slice s of `blocksize` rows is stored in that way from row[s] to row[s + 1] - 1.
 * Magma_DENSE  val holds every element with no gaps: by rows if `major` says so, else by columns.
 *
 * Entries in one place add up. Padding has the value 0, and the column -1 or any that exists. */
typedef enum MAGMA_AS_INT {
  Magma_CSR = 611,
  Magma_ELL = 613,
  Magma_DENSE = 614,
  Magma_COO = 618,
  Magma_SELLP = 621,
  Magma_CUCSR = 630, /* The same as Magma_CSR. */

  /* These are named so that programs compile, and give MAGMA_ERR_NOT_SUPPORTED. */
  Magma_ELLPACKT = 612,
  Magma_BCSR = 615,
  Magma_CSC = 616,
  Magma_HYB = 617,
  Magma_ELLRT = 619,
  Magma_SPMVFUNCTION = 620,
  Magma_ELLD = 622,
  Magma_CSRLIST = 623,
  Magma_CSRD = 624,
  Magma_CSRL = 627,
  Magma_CSRU = 628,
  Magma_CSRCOO = 629,
  Magma_COOLIST = 631,
  Magma_CSR5 = 632
} magma_storage_t;

typedef enum MAGMA_AS_INT {
  /* Solvers. The names of one method all mean the same. */
  Magma_CG = 431,
  Magma_CGMERGE = 432,
  Magma_PCG = 441,
  Magma_PCGMERGE = 492,
  Magma_BICGSTAB = 434,
  Magma_BICGSTABMERGE = 435,
  Magma_BICGSTABMERGE2 = 436,
  Magma_PBICGSTAB = 443,
  Magma_PBICGSTABMERGE = 495,
  Magma_GMRES = 433,
  Magma_PGMRES = 442,
  Magma_LSQR = 504,
  Magma_LOBPCG = 450,

  /* Preconditioners. */
  Magma_NONE = 451,
  Magma_JACOBI = 437,
  Magma_VBJACOBI = 508, /* Block Jacobi. */
  Magma_ILU = 445,
  Magma_ICC = 446,

  /* These are named so that programs compile, and give MAGMA_ERR_NOT_SUPPORTED. */
  Magma_GS = 438,
  Magma_ITERREF = 439,
  Magma_PARILU = 447,
  Magma_PARIC = 448,
  Magma_BAITER = 449,
  Magma_FUNCTION = 452,
  Magma_IDR = 453,
  Magma_PIDR = 454,
  Magma_CGS = 455,
  Magma_PCGS = 456,
  Magma_CGSMERGE = 457,
  Magma_PCGSMERGE = 458,
  Magma_TFQMR = 459,
  Magma_PTFQMR = 460,
  Magma_TFQMRMERGE = 461,
  Magma_PTFQMRMERGE = 462,
  Magma_QMR = 463,
  Magma_PQMR = 464,
  Magma_QMRMERGE = 465,
  Magma_PQMRMERGE = 466,
  Magma_BAITERO = 493,
  Magma_IDRMERGE = 494,
  Magma_PARICT = 496,
  Magma_PIDRMERGE = 499,
  Magma_BICG = 500,
  Magma_BICGMERGE = 501,
  Magma_PBICG = 502,
  Magma_PBICGMERGE = 503,
  Magma_PARILUT = 505,
  Magma_ISAI = 506,
  Magma_CUSOLVE = 507,
  Magma_SYNCFREESOLVE = 510,
  Magma_ILUT = 511
} magma_solver_type;

/* Gets a solver's own estimate of its residual norm from time to time, on the calling thread. */
typedef void (*magma_monitor_t)(void* context, magma_int_t iterations, double residual);

/* clang-format off */

/* A sparse or dense matrix, or a vector. An empty one is written {Magma_CSR}. */
#define MAGMA_SPARSE_MATRIX(T)                                                         \
  magma_storage_t storage_type;                                                        \
  magma_location_t memory_location;                                                    \
  magma_int_t num_rows;                                                                \
  magma_int_t num_cols;                                                                \
  magma_int_t nnz;          /* Entries. For SELL-P alone, it counts the padding. */    \
  magma_int_t true_nnz;     /* Entries, without padding. */                            \
  magma_int_t max_nnz_row;  /* The width of ELL. Elsewhere the longest row, or 0.   */ \
  magma_bool_t ownership;   /* Whether magma_?mfree frees the arrays. */               \
  __extension__ union { T* val; T* dval; };                                            \
  __extension__ union { magma_index_t* row; magma_index_t* drow; };                    \
  __extension__ union { magma_index_t* rowidx; magma_index_t* drowidx; };              \
  __extension__ union { magma_index_t* col; magma_index_t* dcol; };                    \
  magma_int_t blocksize;    /* SELL-P: the rows of a slice, */                         \
  magma_int_t numblocks;    /* the slices, */                                          \
  magma_int_t alignment;    /* and what their widths are multiples of. */              \
  magma_order_t major;                                                                 \
  magma_int_t ld;           /* Written for dense matrices, and never read. */

/* What a solver is to do, and then what it did. Norms are Euclidean. */
#define MAGMA_SPARSE_SOLVER(T, R)                                                            \
  magma_solver_type solver;                                                                  \
  R atol;                       /* Stop at a residual of max(atol, rtol |b|). */             \
  R rtol;                                                                                    \
  magma_int_t maxiter;                                                                       \
  magma_int_t restart;          /* GMRES: the iterations of a cycle. */                      \
  magma_int_t num_eigenvalues;  /* LOBPCG: how many of the smallest to find. */              \
  magma_int_t verbose;          /* If positive, every verbose-th iteration is recorded. */   \
  magma_monitor_t monitor;      /* May be null. Set it after magma_?solverinfo_init. */      \
  void* monitor_context;                                                                     \
  magma_int_t version;          /* Ignored. */                                               \
                                                                                             \
  magma_int_t info;             /* The status. */                                            \
  magma_int_t numiter;                                                                       \
  magma_int_t spmv_count;                                                                    \
  R init_res;                   /* The true residual of the first guess. */                  \
  R final_res;                  /* The true residual of the result. */                       \
  R iter_res;                   /* The solver's last estimate of it. */                      \
  real_Double_t runtime;        /* Seconds. */                                               \
  magma_int_t num_records;      /* The length of the next two. Those not reached are NaN. */ \
  real_Double_t* res_vec;       /* The residuals at iterations 0, verbose, 2 verbose, ... */ \
  real_Double_t* timing;        /* The seconds at which they were reached. */                \
  R* eigenvalues;               /* In host memory, ascending. */                             \
  T* eigenvectors;              /* In device memory, each of ev_length elements. */          \
  magma_int_t ev_length;

#define MAGMA_SPARSE_PRECONDITIONER(R)                                                  \
  magma_solver_type solver;                                                             \
  magma_int_t bsize;            /* Block Jacobi: the order of the blocks. 0 means 8. */ \
  magma_int_t levels;           /* ILU and ICC: the fill, which must be 0. */           \
  real_Double_t setuptime;      /* Seconds that magma_?_precondsetup took. */           \
  void* factors;                /* What it built. */                                    \
  magma_solver_type trisolver;  /* This and the rest are ignored. */                    \
  magma_int_t maxiter;                                                                  \
  magma_int_t restart;                                                                  \
  magma_int_t sweeps;                                                                   \
  magma_int_t pattern;                                                                  \
  R atol;                                                                               \
  R rtol;

#define MAGMA_SPARSE_TYPES(p, T, R)                                                           \
  typedef struct magma_##p##_matrix { MAGMA_SPARSE_MATRIX(T) } magma_##p##_matrix;            \
  typedef struct magma_##p##_solver_par { MAGMA_SPARSE_SOLVER(T, R) } magma_##p##_solver_par; \
  typedef struct magma_##p##_preconditioner {                                                 \
    MAGMA_SPARSE_PRECONDITIONER(R)                                                            \
  } magma_##p##_preconditioner;                                                               \
  typedef struct magma_##p##opts {                                                            \
    magma_##p##_solver_par solver_par;                                                        \
    magma_##p##_preconditioner precond_par;                                                   \
    magma_storage_t input_format;  /* This and the rest are for the program's own use. */     \
    magma_storage_t output_format;                                                            \
    magma_location_t input_location;                                                          \
    magma_location_t output_location;                                                         \
    magma_int_t blocksize;                                                                    \
    magma_int_t alignment;                                                                    \
  } magma_##p##opts;

/* clang-format on */

MAGMA_SPARSE_TYPES(s, float, float)
MAGMA_SPARSE_TYPES(d, double, double)
MAGMA_SPARSE_TYPES(c, magmaFloatComplex, float)
MAGMA_SPARSE_TYPES(z, magmaDoubleComplex, double)

#undef MAGMA_SPARSE_MATRIX
#undef MAGMA_SPARSE_SOLVER
#undef MAGMA_SPARSE_PRECONDITIONER
#undef MAGMA_SPARSE_TYPES

#endif
