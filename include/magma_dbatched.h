/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_DBATCHED_H
#define MAGMA_DBATCHED_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Pointer arrays.
 * ---------------------------------------------------------------------------------------------- */

/** Sets output_array[i] to input + i * batch_offset + row + column * lda, for i under batchCount,
 * in the order of the queue. Waits only if output_array is in host memory.
 *
 * On the device: input. On the device or pinned, with pointers to the device: output_array. */
void magma_dset_pointer(
    double** output_array, double* input, magma_int_t lda, magma_int_t row, magma_int_t column,
    magma_int_t batch_offset, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched BLAS. Each routine does to `batchCount` problems of one size what its namesake in BLAS or
 * LAPACK does to one. The work runs in the order of the queue, and can be captured in a graph.
 * ---------------------------------------------------------------------------------------------- */

/** C = alpha op(A) op(B) + beta C, where C is m by n and op(A) is m by k. With k = 0 or alpha = 0
 * it only scales C, and with beta = 0 it does not read C.
 *
 * On the device or pinned, with pointers to the device: dA_array, dB_array, dC_array. */
void magma_dgemm_batched(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    double alpha, double const* const* dA_array, magma_int_t ldda, double const* const* dB_array,
    magma_int_t lddb, double beta, double** dC_array, magma_int_t lddc, magma_int_t batchCount,
    magma_queue_t queue);

/** C = alpha op(A) op(B) + beta C, where C is m by n and op(A) is m by k. With k = 0 or alpha = 0
 * it only scales C, and with beta = 0 it does not read C.
 *
 * On the device or pinned, with pointers to the device: dA_array, dB_array, dC_array. */
void magmablas_dgemm_batched(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    double alpha, double const* const* dA_array, magma_int_t ldda, double const* const* dB_array,
    magma_int_t lddb, double beta, double** dC_array, magma_int_t lddc, magma_int_t batchCount,
    magma_queue_t queue);

/** magma_dgemm_batched on matrices that start a stride apart. A factor's stride may be zero.
 *
 * On the device: dA, dB, dC. */
void magmablas_dgemm_batched_strided(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    double alpha, double const* dA, magma_int_t ldda, magma_int_t strideA, double const* dB,
    magma_int_t lddb, magma_int_t strideB, double beta, double* dC, magma_int_t lddc,
    magma_int_t strideC, magma_int_t batchCount, magma_queue_t queue);

/** y = alpha op(A) x + beta y, where A is m by n. An increment may be negative, but not zero. If m
 * or n is zero, y stays as it is.
 *
 * On the device or pinned, with pointers to the device: dA_array, dx_array, dy_array. */
void magmablas_dgemv_batched(
    magma_trans_t trans, magma_int_t m, magma_int_t n, const double alpha,
    double const* const* dA_array, magma_int_t ldda, double const* const* dx_array,
    magma_int_t incx, const double beta, double** dy_array, magma_int_t incy,
    magma_int_t batchCount, magma_queue_t queue);

/** The same on matrices and vectors that start a stride apart.
 *
 * On the device: dA, dx, dy. */
void magmablas_dgemv_batched_strided(
    magma_trans_t trans, magma_int_t m, magma_int_t n, const double alpha, const double* dA,
    magma_int_t ldda, magma_int_t strideA, const double* dx, magma_int_t incx, magma_int_t stridex,
    const double beta, double* dy, magma_int_t incy, magma_int_t stridey, magma_int_t batchCount,
    magma_queue_t queue);

/** Overwrites the m by n matrix B with the X of op(A) X = alpha B, or on the right of
 * X op(A) = alpha B, where A is triangular. It substitutes, and inverts no part of A.
 *
 * On the device or pinned, with pointers to the device: dA_array, dB_array. */
void magmablas_dtrsm_batched(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag, magma_int_t m,
    magma_int_t n, double alpha, double** dA_array, magma_int_t ldda, double** dB_array,
    magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue);

/** B = alpha op(A) B, or on the right B = alpha B op(A), where B is m by n and A is triangular.
 *
 * On the device or pinned, with pointers to the device: dA_array, dB_array. */
void magmablas_dtrmm_batched(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag, magma_int_t m,
    magma_int_t n, double alpha, double** dA_array, magma_int_t ldda, double** dB_array,
    magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue);

/** A triangle of C = alpha op(A) op(A)^T + beta C, where op(A) is n by k.
 *
 * On the device or pinned, with pointers to the device: dA_array, dC_array. */
void magmablas_dsyrk_batched(
    magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, double alpha,
    double const* const* dA_array, magma_int_t ldda, double beta, double** dC_array,
    magma_int_t lddc, magma_int_t batchCount, magma_queue_t queue);

/** Copies the m by n matrix A to B: its lower or upper triangle, or all of it for MagmaFull.
 *
 * On the device or pinned, with pointers to the device: dAarray, dBarray. */
void magmablas_dlacpy_batched(
    magma_uplo_t uplo, magma_int_t m, magma_int_t n, double const* const* dAarray,
    magma_int_t ldda, double** dBarray, magma_int_t lddb, magma_int_t batchCount,
    magma_queue_t queue);

/** Sets the diagonal of the m by n matrix A to `diag`, and to `offdiag` what lies below it, above
 * it, or for MagmaFull on both sides.
 *
 * On the device or pinned, with pointers to the device: dAarray. */
void magmablas_dlaset_batched(
    magma_uplo_t uplo, magma_int_t m, magma_int_t n, double offdiag, double diag, double** dAarray,
    magma_int_t ldda, magma_int_t batchCount, magma_queue_t queue);

/** Copies the transpose of the m by n matrix A to AT, without conjugating it.
 *
 * On the device or pinned, with pointers to the device: dA_array, dAT_array. */
void magmablas_dtranspose_batched(
    magma_int_t m, magma_int_t n, double** dA_array, magma_int_t ldda, double** dAT_array,
    magma_int_t lddat, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched QR.
 * ---------------------------------------------------------------------------------------------- */

/** Factors each of `batchCount` m by n matrices as A = Q R, as LAPACK's geqrf does.
 *
 * dA_array    Pointers to the matrices, in device memory. Each is left with R on and above its
 *             diagonal, and below it the vectors of the reflectors whose product is Q.
 * lda         Their leading dimension, at least max(1, m).
 * dtau_array  Pointers to device vectors, which get the min(m, n) scalars of the reflectors.
 * info_array  Gets a zero for each matrix: QR cannot fail.
 *
 * The work runs in the order of the queue, and can be captured in a graph. The three arrays may
 * be in device or pinned memory. If any is pinned, the call waits for its work, except under
 * capture, where the arrays must outlive the graph.
 *
 * Returns 0, minus the position of an illegal argument, or MAGMA_ERR_DEVICE_ALLOC if there is no
 * room for workspace. Those failures leave all data as it was.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dtau_array. */
magma_int_t magma_dgeqrf_batched(
    magma_int_t m, magma_int_t n, double** dA_array, magma_int_t lda, double** dtau_array,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/** magma_dgeqrf_batched in the caller's workspace: it allocates no device memory.
 *
 * device_work   Device memory of any alignment and content; null if none is needed.
 * device_lwork  Its size in bytes; too few return -8. If negative, the call is a query: it only
 *               sets the size needed, which is under 2 GiB. The arrays may then be null, and so
 *               may the queue, in which case the answer is for the current device.
 *
 * On the device: device_work. On the device or pinned: info_array. On the device or pinned, with
 * pointers to the device: dA_array, dtau_array. Returns 0, minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgeqrf_batched_work(
    magma_int_t m, magma_int_t n, double** dA_array, magma_int_t ldda, double** dtau_array,
    magma_int_t* info_array, void* device_work, magma_int_t* device_lwork, magma_int_t batchCount,
    magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched QR of matrices in host memory.
 * ---------------------------------------------------------------------------------------------- */

/** Factors each of `batchCount` m by n matrices in host memory as A = Q R, as LAPACK's geqrf does.
 * Their shape and number decide whether the CPU's cores factor them, the GPU does as they stream
 * through it, or each takes a fixed share. MAGMA has no such routine.
 *
 * A           The first matrix. Pinned memory with lda = m spares the cores a copy each way.
 * lda         At least max(1, m).
 * strideA     The elements from each matrix to the next. They may not overlap.
 * tau         Gets min(m, n) scalars for each matrix, `stridetau` elements after the last one's.
 * info_array  On the host. Gets a zero for each matrix: QR cannot fail.
 *
 * The work has finished when the call returns 0. An illegal argument returns minus its position,
 * and leaves all data as it was.
 *
 * On the host: A, tau, info_array. */
magma_int_t magma_dgeqrf_batched_hybrid(
    magma_int_t m, magma_int_t n, double* A, magma_int_t lda, int64_t strideA, double* tau,
    int64_t stridetau, magma_int_t* info_array, magma_int_t batchCount);

/* ----------------------------------------------------------------------------------------------
 * The singular value decomposition of a batch. Arrays, ordering and errors are as for
 * magma_?geqrf_batched.
 * ---------------------------------------------------------------------------------------------- */

/** Computes A = U diag(S) V^H for each m by n matrix, by one-sided Jacobi rotations. With
 * k = min(m, n), U is m by k and V is n by k. Their columns are orthonormal whatever the rank.
 *
 * jobu, jobv  MagmaVec or MagmaSomeVec to compute U, or V. With MagmaNoVec its array may be null.
 * dA_array    Not written, unless m >= n and the same matrices are given as U.
 * dS_array    Each gets k singular values, in descending order.
 * dV_array    Each gets V, not its adjoint.
 * info_array  Gets 0; 1 if the matrix holds a NaN or an infinity, and its S is then NaN; or 2 if
 *             the iteration has not converged.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dS_array, dU_array, dV_array. Returns 0, minus the position of an illegal argument, or
 * a MAGMA_ERR_ code. */
magma_int_t magma_dgesvj_batched(
    magma_vec_t jobu, magma_vec_t jobv, magma_int_t m, magma_int_t n, double** dA_array,
    magma_int_t ldda, double** dS_array, double** dU_array, magma_int_t lddu, double** dV_array,
    magma_int_t lddv, magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched LU: factorizations, solves and inverses. All work runs in the order of the queue, and can
 * be captured in a graph. Arrays of pointers and of statuses may be in device or pinned memory. If
 * any is pinned, the call waits for its work, except under capture, where the arrays must outlive
 * the graph. Each routine returns 0, or minus the position of an illegal argument, in which case it
 * touches no data.
 * ---------------------------------------------------------------------------------------------- */

/** Factors each of `batchCount` m by n matrices as A = P L U, with LAPACK's choice of pivots.
 *
 * dA_array    Pointers to the matrices, in device memory. Each is left with U on and above its
 *             diagonal and L below it; the unit diagonal of L is not stored.
 * lda         Their leading dimension, at least max(1, m).
 * ipiv_array  Pointers to device vectors, which get min(m, n) row numbers from 1: step i
 *             interchanged rows i and ipiv(i).
 * info_array  Gets, for each matrix, 0 or the first i for which U(i, i) is exactly zero. Such a
 *             factorization is complete, but cannot be used to solve.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, ipiv_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_dgetrf_batched(
    magma_int_t m, magma_int_t n, double** dA_array, magma_int_t lda, magma_int_t** ipiv_array,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/** magma_dgetrf_batched without interchanges: A = L U. The column under a zero pivot is left
 * undivided, and what follows it is not a factorization of A.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgetrf_nopiv_batched(
    magma_int_t m, magma_int_t n, double** dA_array, magma_int_t lda, magma_int_t* info_array,
    magma_int_t batchCount, magma_queue_t queue);

/** Solves A X = B, A^T X = B or A^H X = B, as `trans` says, for each n by n matrix A.
 *
 * dA_array, dipiv_array  The factors and pivots from magma_dgetrf_batched.
 * dB_array               Pointers to the n by nrhs right-hand sides, which become the solutions.
 * ldda, lddb             Leading dimensions, at least max(1, n).
 *
 * On the device or pinned, with pointers to the device: dA_array, dipiv_array, dB_array. Returns 0,
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgetrs_batched(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, double** dA_array, magma_int_t ldda,
    magma_int_t** dipiv_array, double** dB_array, magma_int_t lddb, magma_int_t batchCount,
    magma_queue_t queue);

/** magma_dgetrs_batched for factors from magma_dgetrf_nopiv_batched. `info_array` gets zeros.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dB_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_dgetrs_nopiv_batched(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, double** dA_array, magma_int_t ldda,
    double** dB_array, magma_int_t lddb, magma_int_t* info_array, magma_int_t batchCount,
    magma_queue_t queue);

/** Solves A X = B for each n by n matrix A: magma_dgetrf_batched and then magma_dgetrs_batched.
 * Where `dinfo_array` reports a zero pivot, B is left as it was. If there is no room for 4 bytes
 * of workspace a matrix, it returns MAGMA_ERR_DEVICE_ALLOC and touches no data.
 *
 * On the device or pinned: dinfo_array. On the device or pinned, with pointers to the device:
 * dA_array, dipiv_array, dB_array. Returns 0, minus the position of an illegal argument, or a
 * MAGMA_ERR_ code. */
magma_int_t magma_dgesv_batched(
    magma_int_t n, magma_int_t nrhs, double** dA_array, magma_int_t ldda,
    magma_int_t** dipiv_array, double** dB_array, magma_int_t lddb, magma_int_t* dinfo_array,
    magma_int_t batchCount, magma_queue_t queue);

/** magma_dgesv_batched without interchanges.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dB_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_dgesv_nopiv_batched(
    magma_int_t n, magma_int_t nrhs, double** dA_array, magma_int_t ldda, double** dB_array,
    magma_int_t lddb, magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/** Inverts each n by n matrix A, given its factors.
 *
 * dA_array, dipiv_array  The factors and pivots from magma_dgetrf_batched. They are only read.
 * dinvA_array            Pointers to the inverses, which must not overlap the factors.
 * ldda, lddia            Leading dimensions, at least max(1, n).
 * info_array             Gets, for each matrix, 0 or the first i for which U(i, i) is exactly
 *                        zero. That inverse is then undefined.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dipiv_array, dinvA_array. Returns 0, minus the position of an illegal argument, or a
 * MAGMA_ERR_ code. */
magma_int_t magma_dgetri_outofplace_batched(
    magma_int_t n, double** dA_array, magma_int_t ldda, magma_int_t** dipiv_array,
    double** dinvA_array, magma_int_t lddia, magma_int_t* info_array, magma_int_t batchCount,
    magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched Cholesky factorization and solves.
 * ---------------------------------------------------------------------------------------------- */

/** Factors each of `batchCount` Hermitian positive definite matrices of order n as A = L L^H
 * (MagmaLower) or A = U^H U (MagmaUpper), as LAPACK's potrf does.
 *
 * dA_array    Pointers to the matrices, in device memory. The factor replaces the triangle that
 *             `uplo` names. The other triangle is neither read nor written.
 * lda         Their leading dimension, at least max(1, n).
 * info_array  Gets 0 for each matrix, or the first i whose pivot is negative, zero or NaN. The
 *             leading i - 1 rows and columns are then factored, and the rest of that triangle is
 *             unspecified. The other matrices are not affected.
 *
 * The work runs in the order of the queue, needs no workspace, and can be captured in a graph.
 * The arrays may be in device or pinned memory. If any is pinned, the call waits for its work,
 * except under capture, where the arrays must outlive the graph.
 *
 * Returns 0, or minus the position of an illegal argument, which leaves all data as it was.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array. */
magma_int_t magma_dpotrf_batched(
    magma_uplo_t uplo, magma_int_t n, double** dA_array, magma_int_t lda, magma_int_t* info_array,
    magma_int_t batchCount, magma_queue_t queue);

/** Solves A X = B for each matrix, with the factors that magma_dpotrf_batched left, under the same
 * rules for the queue and the arrays.
 *
 * dB_array  Pointers to the n by nrhs right-hand sides, which the solutions replace.
 * lddb      Their leading dimension, at least max(1, n).
 *
 * On the device or pinned, with pointers to the device: dA_array, dB_array. Returns 0, minus the
 * position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dpotrs_batched(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double** dA_array, magma_int_t ldda,
    double** dB_array, magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue);

/** magma_dpotrf_batched, then magma_dpotrs_batched. A matrix whose info is not 0 leaves its
 * right-hand sides as they were.
 *
 * Returns MAGMA_ERR_DEVICE_ALLOC, with all data as it was, if there is no room for four bytes of
 * workspace a matrix.
 *
 * On the device or pinned: dinfo_array. On the device or pinned, with pointers to the device:
 * dA_array, dB_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_dposv_batched(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double** dA_array, magma_int_t ldda,
    double** dB_array, magma_int_t lddb, magma_int_t* dinfo_array, magma_int_t batchCount,
    magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * What follows a batched QR: forming Q, applying it, and least squares. Arrays, ordering and
 * errors are as for magma_?geqrf_batched.
 * ---------------------------------------------------------------------------------------------- */

/** Overwrites each m by n matrix with the first n columns of the product of the k reflectors that
 * geqrf left in its first k columns and in tau. m >= n >= k. Each info gets a zero. MAGMA has no
 * such routine.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dtau_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_dorgqr_batched(
    magma_int_t m, magma_int_t n, magma_int_t k, double** dA_array, magma_int_t ldda,
    double** dtau_array, magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/** Overwrites each m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
 * reflectors that geqrf left in A and tau. A has m rows if Q is on the left, else n, and is not
 * written. For complex types op is MagmaNoTrans or MagmaConjTrans. Each info gets a zero.
 *
 * lwork_device is the size of device_work in bytes, with the protocol of
 * magma_dgeqrf_batched_work: if negative, the call only sets it, and too few return -12.
 *
 * On the device: device_work. On the device or pinned: dinfo_array. On the device or pinned, with
 * pointers to the device: dA_array, dtau_array, dC_array. Returns 0, minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dormqr_batched(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    double** dA_array, magma_int_t ldda, double** dtau_array, double** dC_array, magma_int_t lddc,
    void* device_work, int64_t* lwork_device, magma_int_t* dinfo_array, magma_int_t batchCount,
    magma_queue_t queue);

/** Solves op(A) X = B for each m by n matrix A of full rank, as LAPACK's gels does: with the least
 * residual if op(A) is tall, and with the least norm if it is wide. For complex types op is
 * MagmaNoTrans or MagmaConjTrans. MAGMA has no such routine.
 *
 * dA_array    Each is left with its QR factors if m >= n, else with its LQ factors.
 * dB_array    Matrices of max(m, n) rows. The right-hand sides are in their first rows, and so
 *             are the solutions afterwards. Below a least-squares solution lies a vector whose
 *             norm is the residual's.
 * info_array  Gets 0, or i if diagonal element i of the triangular factor is exactly zero. That B
 *             is then left as it was. An A that is all zero has the solution zero, and info 0.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dB_array. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code.
 */
magma_int_t magma_dgels_batched(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, double** dA_array,
    magma_int_t ldda, double** dB_array, magma_int_t lddb, magma_int_t* info_array,
    magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched eigenvalues and eigenvectors of Hermitian matrices.
 * ---------------------------------------------------------------------------------------------- */

/** Finds the eigenvalues, and if jobz is MagmaVec the eigenvectors, of `batchCount` Hermitian
 * matrices of order n. MAGMA has no such routine.
 *
 * dA_array    Pointers to the matrices, in device memory. Only the triangle that `uplo` names is
 *             read, and only the real parts of its diagonal. With MagmaVec the orthonormal
 *             eigenvectors replace all of A, as its columns. With MagmaNoVec A is not written.
 * ldda        Their leading dimension, at least max(1, n).
 * dW_array    Pointers to n eigenvalues each, in ascending order.
 * info_array  Gets 0 for each matrix; 1 if it has a NaN or an infinity, which makes all its
 *             results NaN; or 2 if the iteration did not converge. The others are not affected.
 *
 * The work runs in the order of the queue, and can be captured in a graph. The arrays may be in
 * device or pinned memory. If any is pinned, the call waits for its work, except under capture,
 * where the arrays must outlive the graph. Workspace is at most 1 GB, or what one matrix needs.
 *
 * Returns 0; minus the position of an illegal argument; or MAGMA_ERR_DEVICE_ALLOC. A failure
 * leaves all data as it was.
 *
 * On the device or pinned: info_array. On the device or pinned, with pointers to the device:
 * dA_array, dW_array. */
magma_int_t magma_dsyevd_batched(
    magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, double** dA_array, magma_int_t ldda,
    double** dW_array, magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
