// Solvers and preconditioners. Their structs start as zeros or go through magma_?solverinfo_init.
// Operands may be on the host or the device, in any format. These routines have finished when they
// return.
// @header magmasparse_?.h
#include <cmath>
#include <cstdio>
#include <string>
#include <utility>

#include "sparse/api/choices.hpp"
#include "sparse/api/run.hpp"
#include "sparse/solvers/solve.hpp"

namespace tephra::sparse::api {
namespace {

template <Scalar T>
void forget_results(SolverPar<T>& solver) {
  solver.info = solver.numiter = solver.spmv_count = 0;
  solver.init_res = solver.iter_res = solver.final_res = NAN;
  solver.runtime = 0;
}

/// Prepares both structs, of which it reads only the inputs. Those that are 0 get defaults: CG, a
/// maxiter of 1000, a restart of 30, one eigenvalue, and if both tolerances are 0, an rtol of the
/// square root of epsilon. If `verbose` is positive, it allocates res_vec and timing.
/// @api magma_?solverinfo_init
template <Scalar T>
Status solverinfo_init(SolverPar<T>* solver_par, PrecondPar<T>* precond, magma_queue_t queue) {
  ignore(queue);
  require(solver_par != nullptr, "solver_par");
  require(precond != nullptr, "precond");
  SolverPar<T>& s = *solver_par;
  const Info maxiter = s.maxiter == 0 ? 1000 : s.maxiter;
  const Info records =
      s.verbose > 0 && maxiter > 0 ? narrow<Info>(Index{maxiter} / s.verbose + 1) : 0;
  Array<double> residuals = records > 0 ? make_array<double>(Space::host, records) : nullptr;
  Array<double> times = records > 0 ? make_array<double>(Space::host, records) : nullptr;

  s.solver = s.solver == 0 ? Magma_CG : s.solver;
  s.maxiter = maxiter;
  s.restart = s.restart == 0 ? 30 : s.restart;
  s.num_eigenvalues = s.num_eigenvalues == 0 ? 1 : s.num_eigenvalues;
  s.rtol = s.rtol == 0 && s.atol == 0 ? static_cast<Real<T>>(std::sqrt(epsilon<T>)) : s.rtol;
  s.monitor = nullptr;
  s.num_records = records;
  s.res_vec = residuals.release();
  s.timing = times.release();
  s.eigenvalues = nullptr;
  s.eigenvectors = nullptr;
  forget_results<T>(s);
  precond->factors = nullptr;
  precond->setuptime = 0;
  return MAGMA_SUCCESS;
}

/// Frees what magma_?_precondsetup built.
/// @api magma_?precondfree
template <Scalar T>
Status precondfree(PrecondPar<T>* precond, magma_queue_t queue) {
  ignore(queue);
  require(precond != nullptr, "precond");
  delete static_cast<Setup<T>*>(std::exchange(precond->factors, nullptr));
  return MAGMA_SUCCESS;
}

/// Frees the records, the eigenpairs and the preconditioner.
/// @api magma_?solverinfo_free
template <Scalar T>
Status solverinfo_free(SolverPar<T>* solver_par, PrecondPar<T>* precond, magma_queue_t queue) {
  require(solver_par != nullptr, "solver_par");
  require(precond != nullptr, "precond");
  solver_par->num_records = 0;
  Release{}(std::exchange(solver_par->res_vec, nullptr));
  Release{}(std::exchange(solver_par->timing, nullptr));
  free_eigenpairs<T>(*solver_par);
  return precondfree<T>(precond, queue);
}

/// Builds the preconditioner that precond->solver names, in place of any earlier one. It keeps no
/// reference to the square A, and may serve other matrices of that order. b is ignored.
///
/// Magma_JACOBI    The diagonal.
/// Magma_VBJACOBI  The diagonal blocks of order precond->bsize, inverted with pivoting.
/// Magma_ILU       ILU(0).
/// Magma_ICC       IC(0), from the lower triangle.
///
/// Returns MAGMA_ERR_BADPRECOND for a diagonal element or pivot that is zero, absent or too small
/// to invert, MAGMA_NONSPD for a negative one in IC(0), and MAGMA_ERR_NAN for a NaN or an infinity.
/// There is then no preconditioner.
/// @api magma_?_precondsetup
template <Scalar T>
Status precondsetup(Sparse<T> A, Sparse<T> b, SolverPar<T>* solver, PrecondPar<T>* precond,
                    magma_queue_t queue) {
  ignore(b);
  const View<T> matrix = to_view<T>(A, "A");
  require(solver != nullptr, "solver");
  require(precond != nullptr && (precond->solver != Magma_VBJACOBI || precond->bsize >= 0),
          "precond");
  require_preconditioner(precond->solver, precond->levels);
  require(!is_preconditioner(precond->solver) || matrix.rows == matrix.cols, "A");
  const double start = magma_wtime();
  precondfree<T>(precond, queue);
  if (is_preconditioner(precond->solver)) {
    precond->factors = new Setup<T>(*OnQueue(queue), matrix, precond->solver, precond->bsize,
                                    solver->solver == Magma_LSQR);
  }
  precond->setuptime = magma_wtime() - start;
  return MAGMA_SUCCESS;
}

/// Requires that the options are legal, and that they suit A.
template <Scalar T>
void require_options(const View<T>& A, const SolverPar<T>& solver, const PrecondPar<T>& precond) {
  const bool preconditioned = is_preconditioner(precond.solver);
  require_solver(solver.solver);
  if (preconditioned || !may_lack_preconditioner(solver.solver)) {
    require_preconditioner(precond.solver, precond.levels);
  }
  const magma_solver_type method = plain_solver(solver.solver);
  require(A.rows == A.cols || (method == Magma_LSQR && !preconditioned), "A");
  require(solver.atol >= 0 && solver.rtol >= 0 && solver.maxiter >= 0, "zopts");
  require(method != Magma_GMRES || solver.restart > 0, "zopts");
  require(
      method != Magma_LOBPCG || (solver.num_eigenvalues > 0 && solver.num_eigenvalues <= A.rows),
      "zopts");
  require(precond.solver != Magma_VBJACOBI || precond.bsize >= 0, "zopts");
}

template <Scalar T>
Status checked_solver(const Sparse<T>& A, const Sparse<T>& b, Sparse<T>* x, Opts<T>& options,
                      magma_queue_t queue) {
  const SolverPar<T>& solver = options.solver_par;
  const View<T> matrix = to_view<T>(A, "A");
  require_options(matrix, solver, options.precond_par);
  const bool has_guess = x != nullptr && x->num_cols != 0;
  const View<T> guess = has_guess ? to_vectors<T>(*x, matrix.cols, "x") : View<T>{};
  OnQueue on(queue);

  if (solver.solver == Magma_LOBPCG) {
    require(guess.cols <= solver.num_eigenvalues, "x");
    return run_eigensolver(*on, matrix, guess, options);
  }
  const View<T> B = to_vectors<T>(b, matrix.rows, "b");
  require(x != nullptr && (!has_guess || guess.cols == B.cols), "x");
  require(guess.val != B.val || guess.stored == 0, "x");
  if (has_guess) {
    return run_linear_solver(*on, matrix, B, guess, options);
  }
  Stored<T> X(dense_view<T>(Space::device, matrix.cols, B.cols), Space::device);
  Chain<T> chain{*on};
  for_rows(chain, X.stored, Fill<T>{0, X.val});
  const Status status = run_linear_solver<T>(*on, matrix, B, X, options);
  assign(*x, B.space == Space::device ? std::move(X) : transfer(*on, X, B.space));
  return status;
}

/// Solves A x = b for each column of b, as zopts->solver_par says, and reports there.
///
/// Magma_CG        A is Hermitian positive definite, and so is the preconditioner.
/// Magma_BICGSTAB  A is square.
/// Magma_GMRES     The same. It is flexible, and restarts every `restart` iterations.
/// Magma_LSQR      A has any shape, but must be square if there is a preconditioner. If it is tall,
///                 x is accepted also once |A^H r| <= rtol |r| |A|_F / sqrt(columns).
/// Magma_LOBPCG    Finds the smallest eigenvalues of the Hermitian A instead. b is ignored, and any
///                 columns of x are guesses, which are only read. Each pair has a residual of at
///                 most max(atol, rtol |value|, rtol |A|_F / sqrt(rows)).
///
/// x is the first guess, and gets the last iterate. If it is empty, it is made where b is, from
/// zeros. The preconditioner is the one that zopts->precond_par names; if that has not been set up,
/// it is for this call, which may then return what magma_?_precondsetup does.
///
/// 0 is returned only if b - A x, computed anew, meets the tolerance. Otherwise:
///
/// MAGMA_SLOW_CONVERGENCE  maxiter iterations were not enough.
/// MAGMA_NOTCONVERGED      The residual has stopped falling.
/// MAGMA_BREAKDOWN         The recurrence would divide by zero, and a new start does not help.
/// MAGMA_DIVERGENCE        The residual grew by a factor of 1 / epsilon.
/// MAGMA_NONSPD            CG met a direction in which A or the preconditioner is not positive.
/// MAGMA_ERR_NAN           There is a NaN or an infinity.
/// @api magma_?_solver
template <Scalar T>
Status solver(Sparse<T> A, Sparse<T> b, Sparse<T>* x, Opts<T>* zopts, magma_queue_t queue) {
  require(zopts != nullptr, "zopts");
  forget_results<T>(zopts->solver_par);
  Status& info = zopts->solver_par.info;
  try {
    info = checked_solver<T>(A, b, x, *zopts, queue);
  } catch (...) {
    const std::string name = std::string("magma_") + static_cast<char>(precision_of<T>) + "_solver";
    info = report_failure(name.c_str());
  }
  return info;
}

/// Sets res[j] to the norm of column j of b - A x.
/// @api magma_?residual
template <Scalar T>
Status true_residual(Sparse<T> A, Sparse<T> b, Sparse<T> x, Real<T>* res, magma_queue_t queue) {
  const View<T> matrix = to_view<T>(A, "A");
  const View<T> B = to_vectors<T>(b, matrix.rows, "b");
  const View<T> X = to_vectors<T>(x, matrix.cols, "x");
  require(X.cols == B.cols, "x");
  require(res != nullptr || B.cols == 0, "res");
  OnQueue on(queue);
  const Operator<T> product(*on, matrix);
  const Stored<T> rhs = in_space(*on, B, Space::device);
  const Stored<T> solution = in_space(*on, X, Space::device);
  Engine<T> engine(*on);
  const Work<T> r(*on, matrix.rows);
  for (Index j = 0; j < B.cols; ++j) {
    res[j] = static_cast<Real<T>>(
        residual(engine, product, rhs.column(j), solution.column(j), r.data()));
  }
  return MAGMA_SUCCESS;
}

/// Prints the records and the results of the last solve on standard output.
/// @api magma_?solverinfo
template <Scalar T>
Status solverinfo(SolverPar<T>* solver_par, PrecondPar<T>* precond_par, magma_queue_t queue) {
  ignore(queue);
  require(solver_par != nullptr, "solver_par");
  require(precond_par != nullptr, "precond_par");
  const SolverPar<T>& s = *solver_par;
  for (Info k = 0; k < s.num_records && Index{k} * s.verbose <= s.numiter; ++k) {
    std::printf("%s%11ld  %12.6e  %9.6f\n", k == 0 ? "% iteration      residual    seconds\n" : "",
                Index{k} * Index{s.verbose}, s.res_vec[k], s.timing[k]);
  }
  std::printf("%% solver:           %s\n", name_of(s.solver));
  std::printf("%% preconditioner:   %s, set up in %.6f s\n", name_of(precond_par->solver),
              precond_par->setuptime);
  std::printf("%% iterations:       %ld, with %ld products\n", Index{s.numiter},
              Index{s.spmv_count});
  std::printf("%% initial residual: %.6e\n", s.init_res);
  std::printf("%% true residual:    %.6e\n", s.final_res);
  std::printf("%% time:             %.6f s\n", s.runtime);
  std::printf("%% status:           %ld, %s\n", Index{s.info}, magma_strerror(s.info));
  return MAGMA_SUCCESS;
}

}  // namespace
}  // namespace tephra::sparse::api

#include "forwarders/solvers.inc"
