/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_Z_H
#define MAGMA_Z_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Auxiliary routines on one matrix. The work runs in the order of the queue. A routine that gives
 * the host a result waits for it, and the others can be captured in a graph. An illegal argument
 * goes to magma_xerbla, and leaves all data as it was.
 * ---------------------------------------------------------------------------------------------- */

/** Writes the m by n host matrix A to standard output, to four decimals, as MATLAB reads it.
 *
 * On the host: A. */
void magma_zprint(magma_int_t m, magma_int_t n, const magmaDoubleComplex* A, magma_int_t lda);

/** What magma_zprint does, for a device matrix once the queue's work is done.
 *
 * On the device: dA. */
void magma_zprint_gpu(
    magma_int_t m, magma_int_t n, const magmaDoubleComplex* dA, magma_int_t ldda,
    magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * BLAS on device arrays, with the arguments of BLAS. The work runs in the order of the queue. A
 * routine that returns a value waits for it, and the others can be captured in a graph.
 * ---------------------------------------------------------------------------------------------- */

/** y += alpha x. An `incx` of zero repeats one element.
 *
 * On the device: dx, dy. */
void magma_zaxpy(
    magma_int_t n, magmaDoubleComplex alpha, const magmaDoubleComplex* dx, magma_int_t incx,
    magmaDoubleComplex* dy, magma_int_t incy, magma_queue_t queue);

/** y = x. An `incx` of zero repeats one element.
 *
 * On the device: dx, dy. */
void magma_zcopy(
    magma_int_t n, const magmaDoubleComplex* dx, magma_int_t incx, magmaDoubleComplex* dy,
    magma_int_t incy, magma_queue_t queue);

/** x = alpha x, or nothing unless `incx` is positive.
 *
 * On the device: dx. */
void magma_zscal(
    magma_int_t n, magmaDoubleComplex alpha, magmaDoubleComplex* dx, magma_int_t incx,
    magma_queue_t queue);

/** Exchanges x and y.
 *
 * On the device: dx, dy. */
void magma_zswap(
    magma_int_t n, magmaDoubleComplex* dx, magma_int_t incx, magmaDoubleComplex* dy,
    magma_int_t incy, magma_queue_t queue);

/** x^T y.
 *
 * On the device: dx, dy. */
magmaDoubleComplex magma_zdotu(
    magma_int_t n, const magmaDoubleComplex* dx, magma_int_t incx, const magmaDoubleComplex* dy,
    magma_int_t incy, magma_queue_t queue);

/** x^H y.
 *
 * On the device: dx, dy. */
magmaDoubleComplex magma_zdotc(
    magma_int_t n, const magmaDoubleComplex* dx, magma_int_t incx, const magmaDoubleComplex* dy,
    magma_int_t incy, magma_queue_t queue);

/** The Euclidean norm of x, or 0 unless `incx` is positive.
 *
 * On the device: dx. */
double magma_dznrm2(
    magma_int_t n, const magmaDoubleComplex* dx, magma_int_t incx, magma_queue_t queue);

/** The first element with the largest |re| + |im|, counted from 1, or 0 unless n and `incx` are
 * positive.
 *
 * On the device: dx. */
magma_int_t magma_izamax(
    magma_int_t n, const magmaDoubleComplex* dx, magma_int_t incx, magma_queue_t queue);

/** y = alpha op(A) x + beta y, where A is m by n. An empty A leaves y alone.
 *
 * On the device: dA, dx, dy. */
void magma_zgemv(
    magma_trans_t transA, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
    const magmaDoubleComplex* dA, magma_int_t ldda, const magmaDoubleComplex* dx, magma_int_t incx,
    magmaDoubleComplex beta, magmaDoubleComplex* dy, magma_int_t incy, magma_queue_t queue);

/** y = alpha A x + beta y, given one triangle of A = A^H.
 *
 * On the device: dA, dx, dy. */
void magma_zhemv(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex alpha, const magmaDoubleComplex* dA,
    magma_int_t ldda, const magmaDoubleComplex* dx, magma_int_t incx, magmaDoubleComplex beta,
    magmaDoubleComplex* dy, magma_int_t incy, magma_queue_t queue);

/** x = op(A) x, where A is triangular.
 *
 * On the device: dA, dx. */
void magma_ztrmv(
    magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
    const magmaDoubleComplex* dA, magma_int_t ldda, magmaDoubleComplex* dx, magma_int_t incx,
    magma_queue_t queue);

/** x = op(A)^-1 x, where A is triangular.
 *
 * On the device: dA, dx. */
void magma_ztrsv(
    magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
    const magmaDoubleComplex* dA, magma_int_t ldda, magmaDoubleComplex* dx, magma_int_t incx,
    magma_queue_t queue);

/** C = alpha op(A) op(B) + beta C, where C is m by n and op(A) has k columns.
 *
 * On the device: dA, dB, dC. */
void magma_zgemm(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex alpha, const magmaDoubleComplex* dA, magma_int_t ldda,
    const magmaDoubleComplex* dB, magma_int_t lddb, magmaDoubleComplex beta,
    magmaDoubleComplex* dC, magma_int_t lddc, magma_queue_t queue);

/** C = alpha op(A) op(B) + beta C, where C is m by n and op(A) has k columns.
 *
 * On the device: dA, dB, dC. */
void magmablas_zgemm(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex alpha, const magmaDoubleComplex* dA, magma_int_t ldda,
    const magmaDoubleComplex* dB, magma_int_t lddb, magmaDoubleComplex beta,
    magmaDoubleComplex* dC, magma_int_t lddc, magma_queue_t queue);

/** C = alpha A B + beta C, or on the right alpha B A + beta C, given one triangle of A = A^H.
 * B and C are m by n.
 *
 * On the device: dA, dB, dC. */
void magma_zhemm(
    magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
    const magmaDoubleComplex* dA, magma_int_t ldda, const magmaDoubleComplex* dB, magma_int_t lddb,
    magmaDoubleComplex beta, magmaDoubleComplex* dC, magma_int_t lddc, magma_queue_t queue);

/** A triangle of C = alpha op(A) op(A)^T + beta C, where op(A) is n by k.
 *
 * On the device: dA, dC. */
void magma_zsyrk(
    magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, magmaDoubleComplex alpha,
    const magmaDoubleComplex* dA, magma_int_t ldda, magmaDoubleComplex beta,
    magmaDoubleComplex* dC, magma_int_t lddc, magma_queue_t queue);

/** A triangle of C = alpha op(A) op(A)^H + beta C, where op(A) is n by k. The diagonal is real.
 *
 * On the device: dA, dC. */
void magma_zherk(
    magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, double alpha,
    const magmaDoubleComplex* dA, magma_int_t ldda, double beta, magmaDoubleComplex* dC,
    magma_int_t lddc, magma_queue_t queue);

/** A triangle of C = P + P^H + beta C, where P = alpha op(A) op(B)^H and both op(A) and op(B) are n
 * by k. The diagonal is real.
 *
 * On the device: dA, dB, dC. */
void magma_zher2k(
    magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, magmaDoubleComplex alpha,
    const magmaDoubleComplex* dA, magma_int_t ldda, const magmaDoubleComplex* dB, magma_int_t lddb,
    double beta, magmaDoubleComplex* dC, magma_int_t lddc, magma_queue_t queue);

/** B = alpha op(A) B, or on the right B = alpha B op(A), where B is m by n and A is triangular.
 *
 * On the device: dA, dB. */
void magma_ztrmm(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
    magma_int_t n, magmaDoubleComplex alpha, const magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_queue_t queue);

/** B = alpha op(A)^-1 B, or on the right B = alpha B op(A)^-1, where B is m by n and A is
 * triangular.
 *
 * On the device: dA, dB. */
void magma_ztrsm(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t m,
    magma_int_t n, magmaDoubleComplex alpha, const magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Eigenvalues of one general matrix. Waiting and `info` are as for the LU routines. These take
 * their workspace from the library, so one element of the caller's is enough.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dgeev for a complex matrix, with one vector in each column. `rwork` may be null.
 *
 * On the host: A, w, VL, VR, work, rwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeev(
    magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magmaDoubleComplex* w, magmaDoubleComplex* VL, magma_int_t ldvl, magmaDoubleComplex* VR,
    magma_int_t ldvr, magmaDoubleComplex* work, magma_int_t lwork, double* rwork,
    magma_int_t* info);

/** A block size for formulas that size workspace. */
magma_int_t magma_get_zgehrd_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * QR with column pivoting of one matrix. Waiting, arrays and `info` are as for the LU routines.
 * These take their workspace from the library's pool, so the caller's is never used.
 * ---------------------------------------------------------------------------------------------- */

/** Factors an m by n matrix as A P = Q R, as LAPACK's geqp3 does. See magma_dgeqp3, but here n + 1
 * is enough for `lwork`. `rwork` may be null.
 *
 * On the host: A, jpvt, tau, work, rwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeqp3(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* jpvt,
    magmaDoubleComplex* tau, magmaDoubleComplex* work, magma_int_t lwork, double* rwork,
    magma_int_t* info);

/** magma_zgeqp3 for a matrix in device memory. See magma_dgeqp3_gpu. `rwork` may be null.
 *
 * On the device: dA, dwork, rwork. On the host: jpvt. On the device or the host: tau. Returns
 * `info`, which is negative after a failure: minus the position of an illegal argument, or a
 * MAGMA_ERR_ code. */
magma_int_t magma_zgeqp3_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* jpvt,
    magmaDoubleComplex* tau, magmaDoubleComplex* dwork, magma_int_t lwork, double* rwork,
    magma_int_t* info);

/** The same in the order of a queue. It waits for the queue, since `jpvt` is on the host.
 *
 * If *lwork_host or *lwork_device is negative, the call only sets them to sizes in bytes: zero and
 * one element. All arrays and the queue may then be null. Otherwise any sizes are accepted.
 *
 * On the device: dA, device_work. On the host: jpvt, host_work. On the device or the host: tau.
 * Returns `info`, which is negative after a failure: minus the position of an illegal argument, or
 * a MAGMA_ERR_ code. */
magma_int_t magma_zgeqp3_expert_gpu_work(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* jpvt,
    magmaDoubleComplex* tau, void* host_work, magma_int_t* lwork_host, void* device_work,
    magma_int_t* lwork_device, magma_int_t* info, magma_queue_t queue);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_zgeqp3_nb(magma_int_t m, magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * QR and LQ of one matrix, their Q, and least squares. Waiting, arrays and `info` are as for the LU
 * routines. Every variant leaves LAPACK's layout, and Q always comes from the reflectors and tau:
 * dT, nb and wA are never used, and may be null. Workspace is not used either. If `lwork` is -1, a
 * call only sets the first element of the workspace to a size that is enough, and the other arrays
 * may be null.
 * ---------------------------------------------------------------------------------------------- */

/** Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
 * device's free memory passes through it in slabs.
 *
 * A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
 *        product is Q.
 * lda    At least max(1, m).
 * tau    Gets the min(m, n) scalars of the reflectors.
 * lwork  At least n, or -1.
 *
 * On the host: A, tau, work. Returns `info`, which is negative after a failure: minus the position
 * of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeqrf(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau,
    magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
 * device's free memory passes through it in slabs.
 *
 * A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
 *        product is Q.
 * lda    At least max(1, m).
 * tau    Gets the min(m, n) scalars of the reflectors.
 * lwork  At least n, or -1.
 *
 * On the host: A, tau, work. Returns `info`, which is negative after a failure: minus the position
 * of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeqrf_ooc(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau,
    magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** magma_zgeqrf for a matrix in device memory.
 *
 * On the device: dA. On the host: tau. Returns `info`, which is negative after a failure: minus the
 * position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeqrf2_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magma_int_t* info);

/** The same. All of R is left in dA.
 *
 * On the device: dA, dT. On the host: tau. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeqrf_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magmaDoubleComplex* dT, magma_int_t* info);

/** Factors the m by n matrix A as L Q, as LAPACK's gelqf does. A gets L on and below its diagonal,
 * and the reflectors in the rows above it. lwork is at least m, or -1.
 *
 * On the host: A, tau, work. Returns `info`, which is negative after a failure: minus the position
 * of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgelqf(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau,
    magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** The same for a matrix in device memory.
 *
 * On the device: dA. On the host: tau, work. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgelqf_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** Overwrites the m by n matrix A with the first n columns of the product of the k reflectors that
 * geqrf left in its first k columns and in tau. m >= n >= k.
 *
 * On the host: A, tau. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zungqr2(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex* A, magma_int_t lda,
    magmaDoubleComplex* tau, magma_int_t* info);

/** The same for a matrix in device memory. tau may be in either memory.
 *
 * On the device: dA, dT. On the device or the host: tau. Returns `info`, which is negative after a
 * failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zungqr_gpu(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magmaDoubleComplex* dT, magma_int_t nb, magma_int_t* info);

/** Overwrites the m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
 * reflectors that geqrf left in A and tau.
 *
 * trans  For complex types, MagmaNoTrans or MagmaConjTrans.
 * A      Has m rows if Q is on the left, else n. It is not written.
 * lwork  At least n if Q is on the left, else m; or -1.
 *
 * On the host: A, tau, C, work. Returns `info`, which is negative after a failure: minus the
 * position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zunmqr(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau, magmaDoubleComplex* C,
    magma_int_t ldc, magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** The same for matrices in device memory.
 *
 * On the device: dA, dC, dT. On the host: tau, hwork. Returns `info`, which is negative after a
 * failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zunmqr_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    const magmaDoubleComplex* dA, magma_int_t ldda, const magmaDoubleComplex* tau,
    magmaDoubleComplex* dC, magma_int_t lddc, magmaDoubleComplex* hwork, magma_int_t lwork,
    magmaDoubleComplex* dT, magma_int_t nb, magma_int_t* info);

/** The same, without a workspace.
 *
 * On the device: dA, dC. On the host: tau, wA. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zunmqr2_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex* dA, magma_int_t ldda, magmaDoubleComplex* tau, magmaDoubleComplex* dC,
    magma_int_t lddc, const magmaDoubleComplex* wA, magma_int_t ldwa, magma_int_t* info);

/** Solves op(A) X = B for an m by n matrix A of full rank, as LAPACK's gels does: with the least
 * residual if op(A) is tall, and with the least norm if it is wide.
 *
 * trans  For complex types, MagmaNoTrans or MagmaConjTrans.
 * A      Gets its QR factors if m >= n, else its LQ factors. If its largest element is near
 *        overflow or underflow, they are those of a multiple of A.
 * B      Has max(m, n) rows. The right-hand sides are in its first rows, and so are the solutions
 *        afterwards. Below a least-squares solution lies a vector whose norm is the residual's.
 * lwork  At least 1, or -1.
 * info   Gets the first i for which diagonal element i of the triangular factor is exactly zero. B
 *        is then as it was. An A that is all zero has the solution zero, and info 0.
 *
 * On the host: A, B, hwork. Returns `info`, which is negative after a failure: minus the position
 * of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgels(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A,
    magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb, magmaDoubleComplex* hwork,
    magma_int_t lwork, magma_int_t* info);

/** The same for matrices in device memory.
 *
 * On the device: dA, dB. On the host: hwork. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgels_gpu(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA,
    magma_int_t ldda, magmaDoubleComplex* dB, magma_int_t lddb, magmaDoubleComplex* hwork,
    magma_int_t lwork, magma_int_t* info);

/** Finds the X of least residual in A X = B, from the factors that magma_zgeqrf_gpu left of an m by
 * n matrix with m >= n. dB, lwork and info are as for magma_zgels, but nothing is rescaled.
 *
 * On the device: dA, dT, dB. On the host: tau, hwork. Returns `info`, which is negative after a
 * failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgeqrs_gpu(
    magma_int_t m, magma_int_t n, magma_int_t nrhs, const magmaDoubleComplex* dA, magma_int_t ldda,
    const magmaDoubleComplex* tau, magmaDoubleComplex* dT, magmaDoubleComplex* dB,
    magma_int_t lddb, magmaDoubleComplex* hwork, magma_int_t lwork, magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_zgeqrf_nb(magma_int_t m, magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * The singular value decomposition of one matrix. Waiting and `info` are as for the LU routines.
 * These take their workspace from the library, so one element of the caller's is enough.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dgesvd for a complex matrix. `rwork` may be null.
 *
 * On the host: A, s, U, VT, work, rwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgesvd(
    magma_vec_t jobu, magma_vec_t jobvt, magma_int_t m, magma_int_t n, magmaDoubleComplex* A,
    magma_int_t lda, double* s, magmaDoubleComplex* U, magma_int_t ldu, magmaDoubleComplex* VT,
    magma_int_t ldvt, magmaDoubleComplex* work, magma_int_t lwork, double* rwork,
    magma_int_t* info);

/** magma_dgesdd for a complex matrix. `rwork` may be null.
 *
 * On the host: A, s, U, VT, work, rwork, iwork. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgesdd(
    magma_vec_t jobz, magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    double* s, magmaDoubleComplex* U, magma_int_t ldu, magmaDoubleComplex* VT, magma_int_t ldvt,
    magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t* iwork,
    magma_int_t* info);

/** A block size for formulas that size workspace. */
magma_int_t magma_get_zgesvd_nb(magma_int_t m, magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * LU factorization, solves and inverse of one matrix.
 * ---------------------------------------------------------------------------------------------- */

/** Factors the m by n matrix A as P L U, with partial pivoting, as LAPACK's getrf does. A matrix
 * that is larger than the device's free memory passes through it in slabs.
 *
 * A     Gets L, without its unit diagonal, and U.
 * lda   At least max(1, m).
 * ipiv  Gets min(m, n) pivots: row i was interchanged with row ipiv[i - 1].
 * info  Gets the first i for which U(i, i) is exactly zero. The factors are complete all the same.
 *
 * On the host: A, ipiv. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrf(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone.
 *
 * On the host: A, ipiv. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrf_m(
    magma_int_t ngpu, magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* ipiv, magma_int_t* info);

/** magma_zgetrf for a matrix in device memory.
 *
 * On the device: dA. On the host: ipiv. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrf_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same, without any of the work on the CPU.
 *
 * On the device: dA. On the host: ipiv. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrf_native(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** Factors dA as L U, without interchanges. The factors after a zero pivot mean nothing.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrf_nopiv_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Solves op(A) X = B with the factors and pivots that magma_zgetrf_gpu left. X replaces the n by
 * nrhs matrix dB.
 *
 * On the device: dA, dB. On the host: ipiv. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrs_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magma_int_t* ipiv, magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** The same with the factors of magma_zgetrf_nopiv_gpu.
 *
 * On the device: dA, dB. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetrs_nopiv_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_zgetrf does and, unless it is singular, replaces B with the X of A X = B.
 *
 * On the host: A, ipiv, B. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgesv(
    magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* ipiv,
    magmaDoubleComplex* B, magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory.
 *
 * On the device: dA, dB. On the host: ipiv. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgesv_gpu(
    magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** The same without interchanges.
 *
 * On the device: dA, dB. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgesv_nopiv_gpu(
    magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** Replaces the factors that magma_zgetrf_gpu left with the inverse of the matrix. If U(i, i) is
 * zero, info is the first such i and nothing changes. `dwork` is not used, and `lwork` need only
 * be 0 or more.
 *
 * On the device: dA, dwork. On the host: ipiv. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zgetri_gpu(
    magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magmaDoubleComplex* dwork, magma_int_t lwork, magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_zgetrf_nb(magma_int_t m, magma_int_t n);

/** 1, since magma_zgetri_gpu needs no workspace. Callers allocate n times this. */
magma_int_t magma_get_zgetri_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * LDL factorizations, solves and inertia of one symmetric or Hermitian matrix. Only the triangle
 * that `uplo` names is used or changed, and the diagonal's imaginary parts are taken as zero.
 * Waiting, arrays and `info` are as for the LU routines.
 * ---------------------------------------------------------------------------------------------- */

/** Factors A as sytrf or hetrf does and, unless `info` is positive, replaces the n by nrhs matrix B
 * with the X of A X = B.
 *
 * On the host: A, ipiv, B. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhesv(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* ipiv, magmaDoubleComplex* B, magma_int_t ldb, magma_int_t* info);

/** Factors a matrix of order n as L D L^H (MagmaLower) or U D U^H (MagmaUpper), with Bunch and
 * Kaufman's pivots of order 1 and 2. The factors and `ipiv` are those of LAPACK's sytrf or hetrf.
 * A matrix that is larger than the device's free memory is factored by the CPU.
 *
 * lda   At least max(1, n).
 * ipiv  Gets n pivots.
 * info  Gets the number of the first pivot met that is zero; the factorization still goes on. A
 *       NaN stays in the factors, and may be reported in the same way.
 *
 * On the host: A, ipiv. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhetrf(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same for a matrix in device memory.
 *
 * On the device: dA. On the host: ipiv. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhetrf_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** Solves A X = B with those factors, which are only read. X replaces the n by nrhs matrix dB.
 *
 * The work runs in the order of the queue. `ipiv` may be on the host or the device. If it is in
 * pinned memory the call waits for the queue, except under graph capture.
 *
 * On the device: dA, dB. On the device or the host: ipiv. Returns `info`, which is negative after a
 * failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhetrs_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magma_int_t* ipiv, magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info,
    magma_queue_t queue);

/** Factors a matrix of order n as L D L^H (MagmaLower) or U^H D U (MagmaUpper) without pivoting,
 * which is stable only for some matrices, such as definite ones. D replaces the diagonal, and L or
 * U, less its unit diagonal, the rest of the triangle.
 *
 * info  Gets the first i whose pivot is zero or NaN. The leading i - 1 rows and columns are then
 *       factored, and the rest of the triangle is unspecified.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhetrf_nopiv_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Solves A X = B with the factors from that. X replaces the n by nrhs matrix dB.
 *
 * On the device: dA, dB. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhetrs_nopiv_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/* ----------------------------------------------------------------------------------------------
 * Solvers in mixed precision. They scale A, factor it in single precision, on tensor cores where
 * that pays, and refine each column of X until |b - A x| <= sqrt(n) 2^-53 |A| |x| in the infinity
 * norm. If that fails, they overwrite A with its factors in double precision, and solve with those.
 * ---------------------------------------------------------------------------------------------- */

/** Solves op(A) X = B by LU, where A is n by n. `ipiv`, on the host, and `dipiv`, on the device,
 * both get the n interchanges of the last factorization. A positive `info` is the number of a
 * pivot that is zero in double precision, and then there is no X.
 *
 * On the device: dA, dipiv, dB, dX, dworkd, dworks. On the host: ipiv. Returns `info`, which is
 * negative after a failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zcgesv_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magma_int_t* ipiv, magma_int_t* dipiv, magmaDoubleComplex* dB, magma_int_t lddb,
    magmaDoubleComplex* dX, magma_int_t lddx, magmaDoubleComplex* dworkd,
    magmaFloatComplex* dworks, magma_int_t* iter, magma_int_t* info);

/** Solves A X = B by Cholesky, given one triangle of the n by n matrix A = A^H. A positive `info`
 * is the order of a leading block that is not positive definite, and then there is no X.
 *
 * On the device: dA, dB, dX, dworkd, dworks. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zcposv_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magmaDoubleComplex* dX, magma_int_t lddx,
    magmaDoubleComplex* dworkd, magmaFloatComplex* dworks, magma_int_t* iter, magma_int_t* info);

/* ----------------------------------------------------------------------------------------------
 * Cholesky factorization and solves of one matrix. Only the triangle that `uplo` names is used or
 * changed. Waiting, arrays and `info` are as for the LU routines.
 * ---------------------------------------------------------------------------------------------- */

/** Factors a Hermitian positive definite matrix of order n as L L^H (MagmaLower) or U^H U
 * (MagmaUpper), as LAPACK's potrf does. A matrix that is larger than the device's free memory
 * passes through it in slabs.
 *
 * lda   At least max(1, n).
 * info  Gets the first i whose pivot is negative, zero or NaN. The leading i - 1 rows and columns
 *       are then factored, and the rest of the triangle is unspecified.
 *
 * On the host: A. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotrf(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone.
 *
 * On the host: A. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotrf_m(
    magma_int_t ngpu, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* info);

/** magma_zpotrf for a matrix in device memory.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotrf_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** The same, without any of the work on the CPU.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotrf_native(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Solves A X = B with the factor that magma_zpotrf_gpu left. X replaces the n by nrhs matrix dB.
 *
 * On the device: dA, dB. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotrs_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_zpotrf does and, if that succeeds, replaces B with the X of A X = B.
 *
 * On the host: A, B. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zposv(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A, magma_int_t lda,
    magmaDoubleComplex* B, magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory.
 *
 * On the device: dA, dB. Returns `info`, which is negative after a failure: minus the position of
 * an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zposv_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** The width of the panels in which a matrix of order n is factored. */
magma_int_t magma_get_zpotrf_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * Eigenvalues of one symmetric or Hermitian matrix. Waiting and `info` are as for the LU routines.
 * These take their workspace from the library, so one element of each of the caller's is enough.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dsyevd for a Hermitian matrix. `rwork` is like `iwork`.
 *
 * On the host: A, w, work, rwork, iwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zheevd(
    magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    double* w, magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** magma_dsyevd_m for a Hermitian matrix.
 *
 * On the host: A, w, work, rwork, iwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zheevd_m(
    magma_int_t ngpu, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A,
    magma_int_t lda, double* w, magmaDoubleComplex* work, magma_int_t lwork, double* rwork,
    magma_int_t lrwork, magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** magma_dsyevd_gpu for a Hermitian matrix.
 *
 * On the device: dA. On the host: w, wA, work, rwork, iwork. Returns `info`, which is negative
 * after a failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zheevd_gpu(
    magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    double* w, magmaDoubleComplex* wA, magma_int_t ldwa, magmaDoubleComplex* work,
    magma_int_t lwork, double* rwork, magma_int_t lrwork, magma_int_t* iwork, magma_int_t liwork,
    magma_int_t* info);

/** magma_dsyevdx for a Hermitian matrix.
 *
 * On the host: A, w, work, rwork, iwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zheevdx(
    magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A,
    magma_int_t lda, double vl, double vu, magma_int_t il, magma_int_t iu, magma_int_t* mout,
    double* w, magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** magma_dsyevdx for a Hermitian matrix.
 *
 * On the host: A, w, work, rwork, iwork. Returns `info`, which is negative after a failure: minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zheevdx_2stage(
    magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A,
    magma_int_t lda, double vl, double vu, magma_int_t il, magma_int_t iu, magma_int_t* mout,
    double* w, magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** magma_dsyevdx_gpu for a Hermitian matrix.
 *
 * On the device: dA. On the host: w, wA, work, rwork, iwork. Returns `info`, which is negative
 * after a failure: minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zheevdx_gpu(
    magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
    magmaDoubleComplex* dA, magma_int_t ldda, double vl, double vu, magma_int_t il, magma_int_t iu,
    magma_int_t* mout, double* w, magmaDoubleComplex* wA, magma_int_t ldwa,
    magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** The sizes of workspace that magma_zheevdx_2stage needs, which are 1. */
void magma_zheevdx_getworksize(
    magma_int_t n, magma_int_t threads, magma_int_t wantz, magma_int_t* lwmin, magma_int_t* lrwmin,
    magma_int_t* liwmin);

/** A block size for formulas that size workspace. */
magma_int_t magma_get_zhetrd_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * Generalized eigenvalues of a symmetric or Hermitian matrix and a positive definite one. Workspace
 * and ranges are as for the standard problem.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dsygvd for Hermitian matrices. `rwork` is like `iwork`.
 *
 * On the host: A, B, w, work, rwork, iwork. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhegvd(
    magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A,
    magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb, double* w, magmaDoubleComplex* work,
    magma_int_t lwork, double* rwork, magma_int_t lrwork, magma_int_t* iwork, magma_int_t liwork,
    magma_int_t* info);

/** magma_dsygvd_m for Hermitian matrices.
 *
 * On the host: A, B, w, work, rwork, iwork. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhegvd_m(
    magma_int_t ngpu, magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
    magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb, double* w,
    magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** magma_dsygvdx for Hermitian matrices.
 *
 * On the host: A, B, w, work, rwork, iwork. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhegvdx(
    magma_int_t itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
    magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb, double vl,
    double vu, magma_int_t il, magma_int_t iu, magma_int_t* mout, double* w,
    magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/** magma_dsygvdx for Hermitian matrices.
 *
 * On the host: A, B, w, work, rwork, iwork. Returns `info`, which is negative after a failure:
 * minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zhegvdx_2stage(
    magma_int_t itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n,
    magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb, double vl,
    double vu, magma_int_t il, magma_int_t iu, magma_int_t* mout, double* w,
    magmaDoubleComplex* work, magma_int_t lwork, double* rwork, magma_int_t lrwork,
    magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);

/* ----------------------------------------------------------------------------------------------
 * Inverses, products and solves of one triangular matrix. Only the triangle that `uplo` names is
 * used or changed. Waiting, arrays and `info` are as for the LU routines. A host matrix that is
 * small, or too large for the device, stays on the CPU.
 * ---------------------------------------------------------------------------------------------- */

/** Replaces a triangular matrix of order n with its inverse. If A(i, i) is zero, and `diag` is
 * MagmaNonUnit, info is the first such i and nothing changes.
 *
 * On the host: A. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_ztrtri(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* info);

/** The same for a matrix in device memory.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_ztrtri_gpu(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magma_int_t* info);

/** Replaces the factor that magma_zpotrf left with that triangle of the matrix's inverse. If the
 * factor's (i, i) is zero, info is the first such i and nothing changes.
 *
 * On the host: A. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotri(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* info);

/** The same for a factor in device memory.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zpotri_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces L with the lower triangle of L^H L, or U with the upper triangle of U U^H.
 *
 * On the device: dA. Returns `info`, which is negative after a failure: minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_zlauum_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces the m by n matrix B with the X of op(A) X = alpha B (MagmaLeft) or X op(A) = alpha B
 * (MagmaRight). It takes any `ngpu`, and uses the current device alone.
 *
 * On the host: A, B. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_ztrsm_m(
    magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo, magma_trans_t transa,
    magma_diag_t diag, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
    const magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb);

#ifdef __cplusplus
}
#endif

#endif
