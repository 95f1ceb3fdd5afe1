/* Generated from sparse/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMASPARSE_S_H
#define MAGMASPARSE_S_H

#include "magmasparse_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Matrices and vectors. A struct that gets a result must be valid beforehand, as {Magma_CSR} is:
 * what it owned is freed, and it is left as it was after a failure. Each routine returns 0, minus
 * the position of an illegal argument, or a MAGMA_ERR_ code. A host matrix is illegal if any index
 * is out of range; one on the device is trusted. A null queue is the default stream. Only
 * magma_?_spmv and magma_?vinit return before their work is done.
 * ---------------------------------------------------------------------------------------------- */

/** Makes A the m by n CSR matrix in these host arrays, which stay the program's and are not copied.
 *
 * On the host: row, col, val. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_
 * code. */
magma_int_t magma_scsrset(
    magma_int_t m, magma_int_t n, magma_index_t* row, magma_index_t* col, float* val,
    magma_s_matrix* A, magma_queue_t queue);

/** Gives the size of A and its CSR arrays in host memory. If A is CSR on the host, those are its
 * own. Otherwise they are new, and the program frees each with magma_free_cpu.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_scsrget(
    magma_s_matrix A, magma_int_t* m, magma_int_t* n, magma_index_t** row, magma_index_t** col,
    float** val, magma_queue_t queue);

/** Makes v the n vectors of length m in this host array, which stays the program's and is not
 * copied.
 *
 * On the host: val. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_svset(
    magma_int_t m, magma_int_t n, float* val, magma_s_matrix* v, magma_queue_t queue);

/** Gives the size of the dense v and its elements in host memory. If v is on the host, the array is
 * its own. Otherwise it is new, and the program frees it with magma_free_cpu.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_svget(
    magma_s_matrix v, magma_int_t* m, magma_int_t* n, float** val, magma_queue_t queue);

/** Makes x a new dense matrix, stored by columns, whose every element is `values`.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_svinit(
    magma_s_matrix* x, magma_location_t memory_location, magma_int_t num_rows,
    magma_int_t num_cols, float values, magma_queue_t queue);

/** Makes B a copy of A in `dst`, Magma_CPU or Magma_DEV. `src` is where A is.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_smtransfer(
    magma_s_matrix A, magma_s_matrix* B, magma_location_t src, magma_location_t dst,
    magma_queue_t queue);

/** Makes B the matrix A in `new_format`, in the same memory location. `old_format` is that of A.
 * The entries of each row come out sorted, with those in one place summed. A dense A gives up its
 * zeros, and a dense B is stored by rows. For SELL-P, B->blocksize and B->alignment are read
 * first, where 0 means 32 and 1. The work is done on the host.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_smconvert(
    magma_s_matrix A, magma_s_matrix* B, magma_storage_t old_format, magma_storage_t new_format,
    magma_queue_t queue);

/** Makes B the transpose of A, not conjugated, in the same format and memory location. The work is
 * done on the host.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_smtranspose(magma_s_matrix A, magma_s_matrix* B, magma_queue_t queue);

/** Frees the arrays of A if it owns them, and leaves it empty.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_smfree(magma_s_matrix* A, magma_queue_t queue);

/** Makes A the 5-point Laplacian of an n by n grid, in CSR on the host: 4 on the diagonal, and -1
 * for each neighbour.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_sm_5stencil(magma_int_t n, magma_s_matrix* A, magma_queue_t queue);

/** Makes A the 27-point Laplacian of an n by n by n grid, in CSR on the host: 26 on the diagonal,
 * and -1 for each neighbour.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_sm_27stencil(magma_int_t n, magma_s_matrix* A, magma_queue_t queue);

/** y = alpha A x + beta y, for dense x and y that are stored by columns and do not overlap. An
 * operand whose factor is zero is not read. If all three are on the device, this does not wait and
 * can be captured in a graph. Any that is on the host is copied for the call.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_s_spmv(
    float alpha, magma_s_matrix A, magma_s_matrix x, float beta, magma_s_matrix y,
    magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Files. One that cannot be read or written, or is damaged, gives MAGMA_ERR_FILESYSTEM and a
 * message on standard error with its name, the line and the cause.
 * ---------------------------------------------------------------------------------------------- */

/** Makes A the matrix in a Matrix Market file, in CSR on the host, with sorted rows. A symmetric
 * file gives both triangles, and entries in one place are summed.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_s_csr_mtx(magma_s_matrix* A, const char* filename, magma_queue_t queue);

/** Writes A as a Matrix Market file that reads back exactly. A sparse matrix is listed by rows or
 * by columns, as MajorType says. A dense one becomes an array, which is always by columns.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_swrite_csr_mtx(
    magma_s_matrix A, magma_order_t MajorType, const char* filename, magma_queue_t queue);

/** Makes x the vector in a file, on the host. It must have `length` elements, unless that is 0. The
 * file is Matrix Market with one row or one column, or a plain list with an element on each line.
 * A complex element is two numbers, or one if it is real.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_svread(
    magma_s_matrix* x, magma_int_t length, char* filename, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Solvers and preconditioners. Their structs start as zeros or go through magma_?solverinfo_init.
 * Operands may be on the host or the device, in any format. These routines have finished when they
 * return.
 * ---------------------------------------------------------------------------------------------- */

/** Prepares both structs, of which it reads only the inputs. Those that are 0 get defaults: CG, a
 * maxiter of 1000, a restart of 30, one eigenvalue, and if both tolerances are 0, an rtol of the
 * square root of epsilon. If `verbose` is positive, it allocates res_vec and timing.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_ssolverinfo_init(
    magma_s_solver_par* solver_par, magma_s_preconditioner* precond, magma_queue_t queue);

/** Frees what magma_s_precondsetup built.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_sprecondfree(magma_s_preconditioner* precond, magma_queue_t queue);

/** Frees the records, the eigenpairs and the preconditioner.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_ssolverinfo_free(
    magma_s_solver_par* solver_par, magma_s_preconditioner* precond, magma_queue_t queue);

/** Builds the preconditioner that precond->solver names, in place of any earlier one. It keeps no
 * reference to the square A, and may serve other matrices of that order. b is ignored.
 *
 * Magma_JACOBI    The diagonal.
 * Magma_VBJACOBI  The diagonal blocks of order precond->bsize, inverted with pivoting.
 * Magma_ILU       ILU(0).
 * Magma_ICC       IC(0), from the lower triangle.
 *
 * Returns MAGMA_ERR_BADPRECOND for a diagonal element or pivot that is zero, absent or too small
 * to invert, MAGMA_NONSPD for a negative one in IC(0), and MAGMA_ERR_NAN for a NaN or an infinity.
 * There is then no preconditioner.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_s_precondsetup(
    magma_s_matrix A, magma_s_matrix b, magma_s_solver_par* solver,
    magma_s_preconditioner* precond, magma_queue_t queue);

/** Solves A x = b for each column of b, as zopts->solver_par says, and reports there.
 *
 * Magma_CG        A is Hermitian positive definite, and so is the preconditioner.
 * Magma_BICGSTAB  A is square.
 * Magma_GMRES     The same. It is flexible, and restarts every `restart` iterations.
 * Magma_LSQR      A has any shape, but must be square if there is a preconditioner. If it is tall,
 *                 x is accepted also once |A^H r| <= rtol |r| |A|_F / sqrt(columns).
 * Magma_LOBPCG    Finds the smallest eigenvalues of the Hermitian A instead. b is ignored, and any
 *                 columns of x are guesses, which are only read. Each pair has a residual of at
 *                 most max(atol, rtol |value|, rtol |A|_F / sqrt(rows)).
 *
 * x is the first guess, and gets the last iterate. If it is empty, it is made where b is, from
 * zeros. The preconditioner is the one that zopts->precond_par names; if that has not been set up,
 * it is for this call, which may then return what magma_s_precondsetup does.
 *
 * 0 is returned only if b - A x, computed anew, meets the tolerance. Otherwise:
 *
 * MAGMA_SLOW_CONVERGENCE  maxiter iterations were not enough.
 * MAGMA_NOTCONVERGED      The residual has stopped falling.
 * MAGMA_BREAKDOWN         The recurrence would divide by zero, and a new start does not help.
 * MAGMA_DIVERGENCE        The residual grew by a factor of 1 / epsilon.
 * MAGMA_NONSPD            CG met a direction in which A or the preconditioner is not positive.
 * MAGMA_ERR_NAN           There is a NaN or an infinity.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_s_solver(
    magma_s_matrix A, magma_s_matrix b, magma_s_matrix* x, magma_sopts* zopts, magma_queue_t queue);

/** Sets res[j] to the norm of column j of b - A x.
 *
 * On the host: res. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_sresidual(
    magma_s_matrix A, magma_s_matrix b, magma_s_matrix x, float* res, magma_queue_t queue);

/** Prints the records and the results of the last solve on standard output.
 *
 * Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_ssolverinfo(
    magma_s_solver_par* solver_par, magma_s_preconditioner* precond_par, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
