// Cholesky factorizations, the solves that use them, and inverses and products of triangles.
#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(potrf, potrf)
FORTRAN(potrs, potrs)
FORTRAN(potri, potri)
FORTRAN(trtri, trtri)
FORTRAN(lauum, lauum)

namespace {

/// A problem on one triangle of square matrices.
struct OnTriangle : Problem {
  using Problem::Problem;

  [[nodiscard]] double bound() const { return cholesky_bound(n, tolerance(), 1); }
  [[nodiscard]] Measures measures() const override { return {{"residual", bound()}}; }

  /// Of the factorization, which is also about the work of trtri and of lauum.
  [[nodiscard]] double work(Index b) const override {
    return TYPED(potrf_flops<T>(A.initial(b).rows));
  }

  /// Replaces the input with LAPACK's factors, and returns it.
  [[nodiscard]] HostBatch factor_input() const {
    HostBatch original = A.batch();
    for_each_matrix(count, [&](Index b) {
      require_definite(fortran::potrf.with_info(type, uplo, n, A.initial(b).data, A.ld()));
    });
    return original;
  }

  const Uplo uplo = ask_uplo();
  const Operand& A = within(uplo, input(Shape::square));
  const Info n = A.rows();
};

/// The vendor has no variable sizes. Its user would factor every matrix at the largest order.
struct Cholesky : OnTriangle {
  static constexpr Domain domain{Matrices::definite, Scales::moderate};

  Cholesky(const Request& request, Job job)
      : OnTriangle(request), factors(job != Job::solve), solves(job != Job::factor) {
    if (!factors) {
      read_only(A, uplo);
    }
  }

  [[nodiscard]] double work(Index b) const override {
    return (factors ? OnTriangle::work(b) : 0) + TYPED(potrs_flops<T>(n, nrhs));
  }

  [[nodiscard]] Measures measures() const override {
    return factors && solves ? Measures{{"factor", bound()}, {"solution", bound()}}
                             : OnTriangle::measures();
  }

  [[nodiscard]] Errors errors(Index b) const override {
    Errors found;
    if (factors) {
      found.push_back(TYPED(cholesky_residual<T>(uplo, A.initial(b), A.result(b))));
    }
    if (solves) {
      found.push_back(solution_error(b, B));
    }
    return found;
  }

  [[nodiscard]] double solution_error(Index b, const Operand& rhs) const {
    return TYPED(hermitian_solve_residual<T>(uplo, original[b], rhs.initial(b), B.result(b)));
  }

  /// An infinite pivot is positive.
  [[nodiscard]] bool shows_spoilage(Index b, Info info) const override {
    return !factors || info > 0 || std::isinf(norm(triangle(uplo, A.initial(b))));
  }

  void on_cpu(Index b) const override {
    const AnyMatrix a = A.result(b);
    if (factors) {
      fortran::potrf.with_info(type, uplo, a.rows, a.data, a.ld);
    }
    if (solves) {
      fortran::potrs.with_info(type, uplo, n, nrhs, a.data, a.ld, B.result(b).data, B.ld());
    }
  }

  void by_vendor(Offers& offers) const override {
    const auto query = [this](Solver solver, Index b, Needs& needs) {
      CUSOLVER(potrf_bufferSize)(solver, uplo, n, A.device(b), A.ld(), &needs.elements);
    };
    offers.cusolver_loop({query}, [this](const Lane& lane, Index b) {
      if (factors) {
        CUSOLVER(potrf)(lane.solver, uplo, n, A.device(b), A.ld(), lane.work, lane.size.elements,
                        lane.info);
      }
      if (solves) {
        CUSOLVER(potrs)(lane.solver, uplo, n, nrhs, A.device(b), A.ld(), B.device(b), B.ld(),
                        lane.info);
      }
    });
    if (single() || nrhs > 1) {
      return;
    }
    offers.cusolver([this](Solver solver, int* statuses) {
      if (factors) {
        CUSOLVER(potrfBatched)(solver, uplo, n, A.pointers(), A.ld(), statuses, count);
      }
      if (solves) {
        CUSOLVER(potrsBatched)(solver, uplo, n, 1, A.pointers(), A.ld(), B.pointers(), B.ld(),
                               statuses + count, count);
      }
    });
  }

  const bool factors;
  const bool solves;
  const Info nrhs = solves ? ask_nrhs() : 0;
  const Operand& B = solves ? generated("x", n, nrhs) : A;
  const HostBatch original = factors ? A.batch() : factor_input();
};

struct Potri : OnTriangle {
  using OnTriangle::OnTriangle;
  static constexpr Domain domain = Cholesky::domain;

  [[nodiscard]] double work(Index b) const override { return 2 * OnTriangle::work(b); }

  [[nodiscard]] Errors errors(Index b) const override {
    return {TYPED(inverse_residual<T>(hermitian(uplo, original[b]), hermitian(uplo, A.result(b))))};
  }

  void on_cpu(Index b) const override {
    fortran::potri.with_info(type, uplo, n, A.result(b).data, A.ld());
  }

  void by_vendor(Offers& offers) const override {
    const auto query = [this](Solver solver, Index b, Needs& needs) {
      CUSOLVER(potri_bufferSize)(solver, uplo, n, A.device(b), A.ld(), &needs.elements);
    };
    offers.cusolver_loop({query}, [this](const Lane& lane, Index b) {
      CUSOLVER(potri)(lane.solver, uplo, n, A.device(b), A.ld(), lane.work, lane.size.elements,
                      lane.info);
    });
  }

  const HostBatch original = factor_input();
};

struct Trtri : OnTriangle {
  using OnTriangle::OnTriangle;

  [[nodiscard]] Errors errors(Index b) const override {
    return {TYPED(inverse_residual<T>(triangle(uplo, A.initial(b)), triangle(uplo, A.result(b))))};
  }

  void on_cpu(Index b) const override {
    fortran::trtri.with_info(type, uplo, Diag::non_unit, n, A.result(b).data, A.ld());
  }

  void by_vendor(Offers& offers) const override {
    const auto query = [this](Solver solver, Index b, Needs& needs) {
      CUSOLVER_X(trtri_bufferSize)(solver, uplo, Diag::non_unit, n, vendor::data_type(type),
                                   A.device(b).pointer, A.ld(), &needs.device_bytes,
                                   &needs.host_bytes);
    };
    offers.cusolver_loop({query}, [this](const Lane& lane, Index b) {
      CUSOLVER_X(trtri)(lane.solver, uplo, Diag::non_unit, n, vendor::data_type(type),
                        A.device(b).pointer, A.ld(), lane.work.pointer, lane.size.device_bytes,
                        lane.host_work, lane.size.host_bytes, lane.info);
    });
  }
};

/// The input's diagonal is made real, as a Cholesky factor's is.
struct Lauum : OnTriangle {
  static constexpr Domain domain{Matrices::any, Scales::none};

  explicit Lauum(const Request& request) : OnTriangle(request) { make_diagonal_real(A.initial(0)); }

  [[nodiscard]] Measures measures() const override { return {{"difference", bound()}}; }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix expected = triangle(uplo, A.initial(b));
    fortran::lauum.with_info(type, uplo, n, expected.data, expected.ld);
    return {ratio(distance(A.result(b), expected, uplo), norm(expected))};
  }

  void on_cpu(Index b) const override {
    fortran::lauum.with_info(type, uplo, n, A.result(b).data, A.ld());
  }

  void by_vendor(Offers& offers) const override {
    const auto query = [this](Solver solver, Index b, Needs& needs) {
      CUSOLVER(lauum_bufferSize)(solver, uplo, n, A.device(b), A.ld(), &needs.elements);
    };
    offers.cusolver_loop({query}, [this](const Lane& lane, Index b) {
      CUSOLVER(lauum)(lane.solver, uplo, n, A.device(b), A.ld(), lane.work, lane.size.elements,
                      lane.info);
    });
  }
};

void add_batched(Testers& testers) {
  testers.add<AnyScale<Cholesky>, Job::factor>(
      MAGMA(potrf_batched), Form::batch, [](auto potrf, Cholesky& p) {
        return potrf(p.uplo, p.n, p.A.pointers(), p.A.ld(), p.info(), p.count, p.queue);
      });
  testers.add<Cholesky, Job::solve>(MAGMA(potrs_batched), Form::batch, [](auto potrs, Cholesky& p) {
    return potrs(p.uplo, p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(), p.count,
                 p.queue);
  });
  testers.add<Cholesky, Job::both>(MAGMA(posv_batched), Form::batch, [](auto posv, Cholesky& p) {
    return posv(p.uplo, p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(), p.info(),
                p.count, p.queue);
  });
  testers.add<AnyScale<Cholesky>, Job::factor>(
      MAGMA(potrf_vbatched), Form::variable, [](auto potrf, Cholesky& p) {
        return potrf(p.uplo, p.sizes(p.n), p.A.pointers(), p.A.lds(), p.info(), p.count, p.queue);
      });
  testers.add<AnyScale<Cholesky>, Job::factor>(
      MAGMA(potrf_vbatched_max_nocheck), Form::variable, [](auto potrf, Cholesky& p) {
        return potrf(p.uplo, p.sizes(p.n), p.A.pointers(), p.A.lds(), p.info(), p.count, p.n,
                     p.queue);
      });
}

void add_single(Testers& testers) {
  const auto in_place = [](auto routine, OnTriangle& p) {
    return routine(p.uplo, p.n, p.A.data(), p.A.ld(), p.info());
  };
  testers.add<AnyScale<Cholesky>, Job::factor>(MAGMA(potrf), Form::host, in_place);
  testers.add<AnyScale<Cholesky>, Job::factor>(MAGMA(potrf_gpu), Form::device, in_place);
  testers.add<AnyScale<Cholesky>, Job::factor>(MAGMA(potrf_native), Form::device, in_place);
  testers.add<AnyScale<Cholesky>, Job::factor>(
      MAGMA(potrf_m), Form::host, [](auto potrf, Cholesky& p) {
        return potrf(1, p.uplo, p.n, p.A.data(), p.A.ld(), p.info());
      });

  const auto solve = [](auto routine, Cholesky& p) {
    return routine(p.uplo, p.n, p.nrhs, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.info());
  };
  testers.add<Cholesky, Job::solve>(MAGMA(potrs_gpu), Form::device, solve);
  testers.add<Cholesky, Job::both>(MAGMA(posv), Form::host, solve);
  testers.add<Cholesky, Job::both>(MAGMA(posv_gpu), Form::device, solve);
  testers.add<Refined<Cholesky>>(
      IN_DOUBLE(magma_dsposv_gpu, magma_zcposv_gpu), Form::device,
      [](auto posv, Refined<Cholesky>& p) {
        return posv(p.uplo, p.n, p.nrhs, p.A.data(), p.A.ld(), p.rhs.data(), p.rhs.ld(), p.B.data(),
                    p.B.ld(), p.double_work(), p.single_work(), &p.iterations, p.info());
      });

  const auto invert = [](auto trtri, Trtri& p) {
    return trtri(p.uplo, Diag::non_unit, p.n, p.A.data(), p.A.ld(), p.info());
  };
  testers.add<Potri>(MAGMA(potri), Form::host, in_place);
  testers.add<Potri>(MAGMA(potri_gpu), Form::device, in_place);
  testers.add<Dominant<Trtri>>(MAGMA(trtri), Form::host, invert);
  testers.add<Dominant<Trtri>>(MAGMA(trtri_gpu), Form::device, invert);
  testers.add<Lauum>(MAGMA(lauum_gpu), Form::device, in_place);
}

}  // namespace

void add_cholesky(Testers& testers) {
  add_batched(testers);
  add_single(testers);
}

}  // namespace tephra::testing
