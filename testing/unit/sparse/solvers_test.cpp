#include <cmath>
#include <thread>

#include "testing/unit/sparse/samples.hpp"

namespace tephra::testing::sparse {
namespace {

constexpr Info order = 43;

/// The M that a preconditioner stands for, by rows, from its definition.
Exacts definition(magma_solver_type kind, Index block) {
  const Index n = order;
  const auto A = [&](Index i, Index j) { return banded(i, j, kind == Magma_ICC); };
  Exacts M(n * n);
  Exacts F(n * n);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      Exact sum = 0;
      for (Index k = 0; k < lesser(i, j); ++k) {
        sum += F[i * n + k] * F[k * n + j];
      }
      // L U equals A wherever A has an entry, and L and U have no others.
      F[i * n + j] = A(i, j) == Exact(0) ? 0 : (A(i, j) - sum) / (j < i ? F[j * n + j] : 1);
      const bool incomplete = kind == Magma_ILU || kind == Magma_ICC;
      const bool kept = incomplete ? A(i, j) != Exact(0) : i / block == j / block;
      M[i * n + j] = kept ? A(i, j) : incomplete ? sum : 0;
    }
  }
  return M;
}

template <class T>
class SparseSolvers : public ::testing::Test {};
TYPED_TEST_SUITE(SparseSolvers, Scalars);

TYPED_TEST(SparseSolvers, EachConvergesAndSoonerWithEachPreconditioner) {
  using T = TypeParam;
  const std::vector<T> b = noise_vector<T>(order);
  for (const magma_solver_type solver : linear_solvers) {
    Info plain = 0;
    for (const auto kind : {Magma_NONE, Magma_JACOBI, Magma_VBJACOBI, Magma_ILU, Magma_ICC}) {
      SCOPED_TRACE(std::to_string(solver) + " with " + std::to_string(kind));
      const bool hermitian = solver == Magma_CG || kind == Magma_ICC;
      Options<T> options(solver, kind);
      auto& result = options.solver_par;
      result.rtol = 100 * eps<T>;
      result.restart = 7;
      const Solution<T> solution =
          solve(system_for<T>(hermitian ? Magma_CG : solver, order), b, options);
      ASSERT_EQ(solution.status, 0);
      EXPECT_LT(solution.residual, 103 * eps<T>);
      EXPECT_NEAR(result.final_res / result.init_res, solution.residual, 3 * eps<T>);
      plain = kind == Magma_NONE ? result.numiter : plain;
      EXPECT_LE(result.numiter, kind == Magma_ILU ? plain / 2 : plain);
      EXPECT_LT(plain, 80);
    }
  }
}

// One iteration of GMRES gives a multiple of inverse(M) b.
TYPED_TEST(SparseSolvers, PreconditionersAreWhatTheyAreCalled) {
  using T = TypeParam;
  if constexpr (is_complex<T>) {
    const std::vector<T> b = noise_vector<T>(order);
    for (const magma_solver_type kind : preconditioners) {
      Options<T> options(Magma_GMRES, kind);
      options.solver_par.maxiter = 1;
      options.precond_par.bsize = 6;
      // IC(0) must not look above the diagonal.
      const Held<T> A =
          matrix_of<T>(order, order, [](Index i, Index j) { return banded(i, j, false); });
      const Exacts M = definition(kind, kind == Magma_JACOBI ? 1 : 6);
      const Exacts x = exact(solve(A, b, options, Magma_SELLP).x.data(), order);
      const Exacts Mx = product(
          matrix_of<T>(order, order, [&](Index i, Index j) { return M[i * order + j]; }), x.data());
      for (Index i = 0; i < order; ++i) {
        EXPECT_LT(std::abs(Mx[i] * exact(b[0]) / Mx[0] - exact(b[i])), 30 * eps<T>) << kind;
      }
    }
  }
}

TYPED_TEST(SparseSolvers, ScaleChangesNothing) {
  using T = TypeParam;
  const long double far = sizeof(Real<T>) == 4 ? 0x1p80L : 0x1p700L;
  for (const magma_solver_type solver : linear_solvers) {
    for (const magma_solver_type kind : {Magma_NONE, Magma_JACOBI}) {
      Options<T> options(solver, kind);
      solve(system_for<T>(solver, 20), noise_vector<T>(20), options);
      const Info iterations = options.solver_par.numiter;
      for (const auto& [of_A, of_b] : {std::pair{far, far}, {1 / far, 1 / far}, {1.0L, 1 / far}}) {
        const auto solution =
            solve(system_for<T>(solver, 20, of_A), noise_vector<T>(20, of_b), options);
        EXPECT_EQ(solution.status, 0) << solver << ' ' << kind << ' ' << of_A;
        EXPECT_LT(solution.residual, 1.1 * options.solver_par.rtol);
        EXPECT_EQ(options.solver_par.numiter, iterations);
      }
    }
  }
}

TYPED_TEST(SparseSolvers, LsqrFindsLeastSquaresAndLeastNorms) {
  using T = TypeParam;
  const auto element = [](Index i, Index j) { return banded(i, j, false); };
  Options<T> options(Magma_LSQR);
  const Held<T> tall = matrix_of<T>(40, 25, element);
  const std::vector<T> b = noise_vector<T>(40);
  const Solution<T> fit = solve(tall, b, options);
  ASSERT_EQ(fit.status, 0);
  const Exacts r = residual(tall, b.data(), fit.x.data());
  EXPECT_GT(fit.residual, 0.3);
  EXPECT_LT(norm(product(tall, r.data(), true)), 10 * options.solver_par.rtol * norm(r));

  const Solution<T> least =
      solve(matrix_of<T>(1, 2, [](Index, Index j) { return 3 + j; }), {25}, options);
  ASSERT_EQ(least.status, 0);
  EXPECT_LT(std::abs(exact(least.x[0]) - 3.0L) + std::abs(exact(least.x[1]) - 4.0L), 30 * eps<T>);
}

TEST(SparseSolve, TakesEveryFormatAndSeveralBlocksOfRows) {
  const Held<double> A = system_for<double>(Magma_CG, 600);
  for (const magma_storage_t format : formats) {
    Options<double> options(Magma_PCGMERGE, Magma_JACOBI);
    options.solver_par.rtol = 1e-4;
    EXPECT_LT(solve(A, noise_vector<double>(600), options, format).residual, 1e-4) << format;
  }
}

// Elimination fills nothing in, so the factors are exact. The levels are wide, narrow and single.
TYPED_TEST(SparseSolvers, SubstituteThroughLevelsOfEveryWidth) {
  using T = TypeParam;
  constexpr Info n = 2400;
  const auto linked = [](Index i) { return i < 2200 ? i % 2 == 0 : i < 2380 ? i % 4 != 3 : true; };
  const Held<T> chains = matrix_of<T>(
      n, n, [&](Index i, Index j) { return i == j                 ? 3
                                           : linked(lesser(i, j)) ? -1
                                                                  : 0; }, 1);
  const Held<T> arrow = matrix_of<T>(40, 40, [](Index i, Index j) {
    return i == j ? 50 : greater(i, j) == 39 || (greater(i, j) >= 20 && lesser(i, j) >= 20) ? 1 : 0;
  });
  for (const magma_solver_type kind : {Magma_ILU, Magma_ICC}) {
    for (const Held<T>* A : {&chains, &arrow}) {
      Options<T> options(Magma_CG, kind);
      EXPECT_LT(solve(*A, noise_vector<T>(A->num_rows), options).residual, 4 * eps<T>);
      EXPECT_EQ(options.solver_par.numiter, 1);
    }
  }
}

// The first row is so long that the others search it.
TEST(SparseSolve, EliminatesWithADenseRow) {
  const Held<double> A = matrix_of<double>(60, 60, [](Index i, Index j) {
    return i == j ? 70 : i == 0 || j == 0 ? 1 : 0;
  });
  Options<double> options(Magma_GMRES, Magma_ILU);
  options.solver_par.maxiter = 1;
  std::vector<double> b(60, 0);
  b[1] = 1;
  const std::vector<double> x = solve(A, b, options).x;
  EXPECT_NEAR(x[0] / x[1], -1.0 / 70, 1e-15);
  options.solver_par.maxiter = 3;
  EXPECT_EQ(solve(A, noise_vector<double>(60), options).status, 0);
}

TEST(SparseSolve, TakesHostOperandsSeveralColumnsAndAGuess) {
  using Matrix = Held<double>;
  const Matrix A = system_for<double>(Magma_GMRES, 20);
  std::vector<double> columns = noise_vector<double>(40);
  columns.resize(60);
  const Matrix b = Matrix::vectors(columns, 20, Magma_CPU);
  Options<double> options(Magma_BICGSTAB, Magma_ILU);
  ASSERT_EQ(magma_d_precondsetup(A, b, &options.solver_par, &options.precond_par, nullptr), 0);
  Matrix x;
  ASSERT_EQ(magma_d_solver(A, b, &x, &options, nullptr), 0);
  ASSERT_TRUE(x.memory_location == Magma_CPU && x.num_cols == 3);
  std::array<double, 3> norms{};
  ASSERT_EQ(magma_dresidual(A, b, x, norms.data(), nullptr), 0);
  for (Index j = 0; j < 3; ++j) {
    EXPECT_NEAR(norms[j], norm(residual(A, b.val + 20 * j, x.val + 20 * j)), 1e-15);
    EXPECT_LT(norms[j], 1e-7);
  }

  x.val[59] = 1;
  ASSERT_EQ(magma_d_solver(A, b, &x, &options, nullptr), 0);
  EXPECT_EQ(options.solver_par.numiter, 0);
  EXPECT_EQ(x.val[59], 0);
}

TEST(SparseSolve, TakesEmptySystems) {
  for (const magma_solver_type solver : linear_solvers) {
    for (const magma_solver_type kind : {Magma_NONE, Magma_VBJACOBI, Magma_ILU}) {
      Options<double> options(solver, kind);
      EXPECT_EQ(solve(square(0, {}), {}, options).status, 0);
    }
  }
}

TEST(SparseSolve, RecordsItsProgressWithoutChangingIt) {
  const Held<double> A = system_for<double>(Magma_CG, order);
  const std::vector<double> b = noise_vector<double>(order);
  Options<double> quiet(Magma_GMRES);
  Options<double> options(Magma_GMRES, Magma_NONE, 3);
  auto& result = options.solver_par;
  result.restart = quiet.solver_par.restart = 4;
  Info last_seen = 0;
  result.monitor_context = &last_seen;
  result.monitor = [](void* seen, Info iterations, double) {
    *static_cast<Info*>(seen) = iterations;
  };
  EXPECT_EQ(solve(A, b, options).x, solve(A, b, quiet).x);
  EXPECT_EQ(last_seen, result.numiter);
  EXPECT_EQ(result.res_vec[0], result.init_res);
  EXPECT_TRUE(std::isnan(result.res_vec[result.numiter / 3 + 1]));

  quiet.solver_par.maxiter = 6;
  solve(A, b, quiet);
  EXPECT_NEAR(result.res_vec[2] / quiet.solver_par.final_res, 1, 1e-10);

  ::testing::internal::CaptureStdout();
  magma_dsolverinfo(&result, &options.precond_par, nullptr);
  const std::string text = ::testing::internal::GetCapturedStdout();
  EXPECT_TRUE(text.find("GMRES") != text.npos && text.find("\n          6  ") != text.npos) << text;
}

TEST(SparseSolve, GivesTheSameBitsOnEveryThread) {
  const Held<double> A = system_for<double>(Magma_CG, 300);
  const auto run = [&] {
    Options<double> options(Magma_CG, Magma_VBJACOBI);
    return solve(A, noise_vector<double>(300), options).x;
  };
  std::vector<double> theirs;
  std::thread other([&] { theirs = run(); });
  const std::vector<double> ours = run();
  other.join();
  EXPECT_EQ(ours, theirs);
}

}  // namespace
}  // namespace tephra::testing::sparse
