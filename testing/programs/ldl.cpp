// LDL factorizations of Hermitian matrices, and the solves and inertia that use them.
#include <algorithm>
#include <cstdint>
#include <memory>

#include "testing/frame/cholesky_check.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(sytrf, hetrf)
FORTRAN(sytrs, hetrs)
FORTRAN(potrf, potrf)

namespace {

void factor(Uplo uplo, AnyMatrix A, Info* pivots) {
  const auto [work, lwork] = fortran::workspace(A.type, A.cols);
  fortran::hetrf.with_info(A.type, uplo, A.rows, A.data, A.ld, pivots, work, lwork);
}

/// The CPU's routines always have pivots.
struct Ldl : Problem {
  Ldl(const Request& request, Pivoting kind)
      : Problem(request), pivoted(kind == Pivoting::partial) {
    if (!pivoted) {
      fill(pivots.operand.initial(0), in_order);
    }
  }

  /// Replaces the input with its factors, and returns it.
  [[nodiscard]] HostBatch factor_input() const {
    HostBatch original = read_only(A, uplo).batch();
    read_only(pivots.operand);
    const AnyMatrix F = A.initial(0);
    if (pivoted) {
      factor(uplo, F, pivots.initial(0));
      return original;
    }

    // LAPACK has no LDL without pivots, but that of a definite matrix is its Cholesky, rescaled.
    const OwnedMatrix C(F);
    require_definite(fortran::potrf.with_info(type, uplo, n, C.data, C.ld));
    fill(F, [&](Index i, Index j) {
      const double root = C(lesser(i, j), lesser(i, j)).re;
      return i == j ? Value(root * root) : C(i, j) / root;
    });
    return original;
  }

  const bool pivoted;
  const Uplo uplo = ask_uplo();
  const Operand& A = within(uplo, input(Shape::square));
  const Info n = A.rows();
  const Integers pivots = integers(pivoted ? "ipiv" : nullptr, n);
};

/// Factors are judged by how well LAPACK solves with them.
struct Solve : Ldl {
  static constexpr Domain domain{Matrices::indefinite, Scales::moderate};

  Solve(const Request& request, Job wanted, Pivoting kind = Pivoting::partial)
      : Ldl(request, kind), job(wanted) {}

  [[nodiscard]] double work(Index /*b*/) const override {
    return TYPED((job == Job::solve ? 0 : potrf_flops<T>(n)) +
                 (job == Job::factor ? 0 : potrs_flops<T>(n, nrhs)));
  }

  [[nodiscard]] Measures measures() const override {
    return {{"residual", cholesky_bound(n, tolerance(), 1)}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix X(B.result(b));
    if (job == Job::factor) {
      if (!pivots_are_legal()) {
        return {not_a_number};
      }
      // Without pivots the upper factor is the adjoint of the lower, which is not LAPACK's form.
      const bool flip = !pivoted && uplo == Uplo::upper;
      solve(flip ? Uplo::lower : uplo, transposed(flip ? Op::adjoint : Op::none, A.result(b)), X);
    }
    return {TYPED(hermitian_solve_residual<T>(uplo, original[b], B.initial(b), X))};
  }

  [[nodiscard]] bool shows_spoilage(Index b, Info /*info*/) const override {
    return job == Job::solve || (pivots_are_legal() && !is_finite(triangle(uplo, A.result(b))));
  }

  void on_cpu(Index b) const override {
    if (job != Job::solve) {
      factor(uplo, A.result(b), pivots.result(b));
    }
    if (job != Job::factor) {
      solve(uplo, A.result(b), B.result(b));
    }
  }

  /// cuSOLVER's routines are for symmetric matrices, and its solve takes wider pivots than its
  /// factorization gives.
  void by_vendor(Offers& offers) const override {
    if (is_real(type) && pivoted && job == Job::factor && vendor::shares_pivots) {
      offer_factorization(offers);
    }
    if (is_real(type) && pivoted && job == Job::solve) {
      offer_solve(offers);
    }
  }

  void offer_factorization(Offers& offers) const {
    const auto query = [this](Solver solver, Index b, Needs& needs) {
      CUSOLVER(sytrf_bufferSize)(solver, n, A.device(b), A.ld(), &needs.elements);
    };
    offers.cusolver_loop({query}, [this](const Lane& lane, Index b) {
      CUSOLVER(sytrf)(lane.solver, uplo, n, A.device(b), A.ld(), vendor::as_ints(pivots.device(b)),
                      lane.work, lane.size.elements, lane.info);
    });
  }

  void offer_solve(Offers& offers) const {
    const auto wide = std::make_shared<DeviceBuffer>(n * Index{sizeof(std::int64_t)});
    wide->upload(std::vector<std::int64_t>(pivots.initial(0), pivots.initial(0) + n).data(),
                 nullptr);
    const auto call = [this, wide](auto routine, Solver solver, auto... rest) {
      routine(solver, uplo, n, nrhs, vendor::data_type(type), A.device(0).pointer, A.ld(),
              wide->as<std::int64_t>(), vendor::data_type(type), B.device(0).pointer, B.ld(),
              rest...);
    };
    const auto query = [this, call](Solver solver, Index /*b*/, Needs& needs) {
      call(CUSOLVER_X(sytrs_bufferSize), solver, &needs.device_bytes, &needs.host_bytes);
    };
    offers.cusolver_loop({query}, [this, call](const Lane& lane, Index /*b*/) {
      call(CUSOLVER_X(sytrs), lane.solver, lane.work.pointer, lane.size.device_bytes,
           lane.host_work, lane.size.host_bytes, lane.info);
    });
  }

  void solve(Uplo stored, AnyMatrix F, AnyMatrix X) const {
    fortran::hetrs.with_info(type, stored, n, nrhs, F.data, F.ld, pivots.result(0), X.data, X.ld);
  }

  /// Whether LAPACK could follow them without leaving the matrix. Negative ones come in pairs.
  [[nodiscard]] bool pivots_are_legal() const {
    const Info* const pivot = pivots.result(0);
    for (Index i = 0; i < n; i += pivot[i] < 0 ? 2 : 1) {
      const bool paired = i + 1 < n && pivot[i + 1] == pivot[i];
      if (pivot[i] < -n || pivot[i] > n || pivot[i] == 0 || (pivot[i] < 0 && !paired)) {
        return false;
      }
    }
    return true;
  }

  const Job job;
  const Info nrhs = job == Job::factor ? 1 : ask_nrhs();
  const Operand& B = generated(job == Job::factor ? nullptr : "x", n, nrhs);
  const HostBatch original = job == Job::solve ? factor_input() : A.batch();
};

struct Definite : Solve {
  Definite(const Request& request, Job wanted) : Solve(request, wanted, Pivoting::none) {}
  static constexpr Domain domain{Matrices::definite, Scales::moderate};
};

/// The signs in the D of the input's factors or, without pivots, on the input's own diagonal.
struct Inertia : Problem {
  Inertia(const Request& request, Pivoting kind)
      : Problem(request), uplo(kind == Pivoting::partial ? ask_uplo() : Uplo::full) {
    fill(pivots.operand.initial(0), in_order);
    if (kind == Pivoting::partial) {
      factor(uplo, A.initial(0), pivots.initial(0));
    }
    read_only(pivots.operand);
  }

  [[nodiscard]] const char* rate() const override { return "gbytes"; }
  [[nodiscard]] double work(Index /*b*/) const override { return 1.0 * n * size_of(type); }
  [[nodiscard]] Measures measures() const override { return {{"difference", 0}}; }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix expected(counts.initial(b));
    count_signs(expected);
    return {distance(counts.result(b), expected)};
  }

  void on_cpu(Index b) const override { count_signs(counts.result(b)); }

  [[nodiscard]] int* device_counts() const { return static_cast<int*>(counts.data().pointer); }

  /// Bunch and Kaufman's blocks of order 2 have an eigenvalue of each sign.
  void count_signs(AnyMatrix result) const {
    int* const positive_negative_zero = static_cast<int*>(result.data.pointer);
    std::fill_n(positive_negative_zero, 3, 0);
    bool sign_in_block = false;
    for (Index i = 0; i < n; ++i) {
      double d = A.initial(0)(i, i).re;
      if (pivots.initial(0)[i] < 0) {
        sign_in_block = !sign_in_block;
        d = sign_in_block ? 1 : -1;
      }
      ++positive_negative_zero[d > 0 ? 0 : d < 0 ? 1 : 2];
    }
  }

  const Uplo uplo;
  const Operand& A = read_only(input(Shape::square), uplo);
  const Info n = A.rows();
  const Integers pivots = integers(nullptr, n);
  const Operand& counts = device_ints("inertia", 3);
};

}  // namespace

void add_ldl(Testers& testers) {
  const auto with_pivots = [](auto hetrf, Solve& p) {
    return hetrf(p.uplo, p.n, p.A.data(), p.A.ld(), p.pivots.data(), p.info());
  };
  testers.add<Solve, Job::factor>(ROUTINES(magma_, sytrf, hetrf), Form::host, with_pivots);
  testers.add<Solve, Job::factor>(ROUTINES(magma_, sytrf_gpu, hetrf_gpu), Form::device,
                                  with_pivots);
  testers.add<Solve, Job::solve>(
      ROUTINES(magma_, sytrs_gpu, hetrs_gpu), Form::device, [](auto hetrs, Solve& p) {
        return hetrs(p.uplo, p.n, p.nrhs, p.A.data(), p.A.ld(), p.pivots.data(), p.B.data(),
                     p.B.ld(), p.info(), p.queue);
      });
  testers.add<Solve, Job::both>(ROUTINES(magma_, sysv, hesv), Form::host, [](auto hesv, Solve& p) {
    return hesv(p.uplo, p.n, p.nrhs, p.A.data(), p.A.ld(), p.pivots.data(), p.B.data(), p.B.ld(),
                p.info());
  });
  testers.add<Definite, Job::factor>(
      ROUTINES(magma_, sytrf_nopiv_gpu, hetrf_nopiv_gpu), Form::device,
      [](auto hetrf, Solve& p) { return hetrf(p.uplo, p.n, p.A.data(), p.A.ld(), p.info()); });
  testers.add<Definite, Job::solve>(
      ROUTINES(magma_, sytrs_nopiv_gpu, hetrs_nopiv_gpu), Form::device, [](auto hetrs, Solve& p) {
        return hetrs(p.uplo, p.n, p.nrhs, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.info());
      });
  testers.add<Inertia, Pivoting::partial>(
      ROUTINES(magmablas_, siinertia, heinertia), Form::device, [](auto inertia, Inertia& p) {
        return inertia(p.uplo, p.n, p.A.data(), p.A.ld(), p.pivots.data(), p.device_counts(),
                       p.queue);
      });
  testers.add<Inertia, Pivoting::none>(
      MAGMABLAS(diinertia), Form::device, [](auto inertia, Inertia& p) {
        return inertia(p.n, p.A.data(), p.A.ld(), p.device_counts(), p.queue);
      });
}

}  // namespace tephra::testing
