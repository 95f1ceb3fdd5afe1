// LU factorizations, and the solves and inverses that use them.
#include "testing/frame/flops.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(getrf, getrf)
FORTRAN(getrs, getrs)
FORTRAN(getri, getri)
FORTRAN(laswp, laswp)

namespace {

/// The CPU's getrf always has interchanges.
struct Lu : Problem {
  Lu(const Request& request, Shape shape, Pivoting kind)
      : Problem(request), A(input(shape)), pivoted(kind == Pivoting::partial) {
    for (Index b = 0; b < count && !pivoted; ++b) {
      fill(pivots.operand.initial(b), in_order);
    }
  }

  [[nodiscard]] Measures measures() const override { return {{"residual", tolerance()}}; }

  [[nodiscard]] double factor_flops(Index b) const {
    return TYPED(getrf_flops<T>(A.initial(b).rows, A.initial(b).cols));
  }

  /// Replaces the input with LAPACK's factors, and returns the matrices that they belong to. For a
  /// routine without pivots, those are the input's with their rows interchanged.
  [[nodiscard]] HostBatch factor_input() const {
    HostBatch original = read_only(A).batch();
    read_only(pivots.operand);
    for_each_matrix(count, [&](Index b) {
      fortran::getrf.with_info(type, n, n, A.initial(b).data, A.ld(), pivots.initial(b));
      if (!pivoted && n > 0) {
        fortran::laswp(type, n, original[b].data, A.ld(), 1, n, pivots.initial(b), 1);
        fill(pivots.operand.initial(b), in_order);
      }
    });
    return original;
  }

  void factor_on_cpu(Index b) const {
    const AnyMatrix a = A.result(b);
    fortran::getrf.with_info(type, a.rows, a.cols, a.data, a.ld, pivots.result(b));
  }

  void solve_on_cpu(Index b, Op op, AnyMatrix X) const {
    fortran::getrs.with_info(type, op, n, X.cols, A.result(b).data, A.ld(), pivots.result(b),
                             X.data, X.ld);
  }

  [[nodiscard]] int* vendor_pivots(Index b) const {
    return pivoted ? vendor::as_ints(pivots.device(b)) : nullptr;
  }

  void factor_batch(Blas blas, int* statuses) const {
    CUBLAS(getrfBatched)(blas, n, A.pointers(), A.ld(), vendor_pivots(0), statuses, count);
  }

  [[nodiscard]] vendor::Query factor_query() const {
    return [this](Solver solver, Index b, Needs& needs) {
      const AnyMatrix a = A.initial(b);
      CUSOLVER(getrf_bufferSize)(solver, a.rows, a.cols, A.device(b), a.ld, &needs.elements);
    };
  }

  void factor_on(const Lane& lane, Index b) const {
    const AnyMatrix a = A.initial(b);
    CUSOLVER(getrf)(lane.solver, a.rows, a.cols, A.device(b), a.ld, lane.work, vendor_pivots(b),
                    lane.info);
  }

  void solve_on(const Lane& lane, Index b, Op op, const Operand& X) const {
    CUSOLVER(getrs)(lane.solver, op, n, X.cols(), A.device(b), A.ld(),
                    vendor::as_ints(pivots.device(b)), X.device(b), X.ld(), lane.info);
  }

  const Operand& A;
  const bool pivoted;
  const Info m = A.rows();
  const Info n = A.cols();
  const Integers pivots = integers(pivoted ? "ipiv" : nullptr, lesser(m, n));
};

struct Getrf : Lu {
  static constexpr Domain domain{Matrices::any, Scales::extreme};

  explicit Getrf(const Request& request, Pivoting kind = Pivoting::partial)
      : Lu(request, Shape::any, kind) {}

  [[nodiscard]] double work(Index b) const override { return factor_flops(b); }

  [[nodiscard]] Measures measures() const override {
    Measures all = Lu::measures();
    if (pivoted) {
      all.push_back({"multiplier", (is_real(type) ? 1 : 2) + tolerance()});
    }
    return all;
  }

  [[nodiscard]] Errors errors(Index b) const override {
    return TYPED(
        Errors{lu_residual<T>(A.initial(b), A.result(b), pivoted ? pivots.result(b) : nullptr),
               largest_multiplier<T>(A.result(b))});
  }

  /// The place of the first zero on the diagonal of U.
  [[nodiscard]] Info right_info(Index b) const override {
    const AnyMatrix U = A.result(b);
    for (Info i = 0; i < lesser(U.rows, U.cols); ++i) {
      if (U(i, i) == zero) {
        return i + 1;
      }
    }
    return 0;
  }

  [[nodiscard]] bool shows_spoilage(Index b, Info /*info*/) const override {
    const AnyMatrix factors = A.result(b);
    for (Index i = 0; i < lesser(factors.rows, factors.cols); ++i) {
      if (pivots.result(b)[i] <= i || pivots.result(b)[i] > factors.rows) {
        return false;
      }
    }
    return !is_finite(factors);
  }

  void on_cpu(Index b) const override { factor_on_cpu(b); }

  void by_vendor(Offers& offers) const override {
    if (!vendor::shares_pivots) {
      return;
    }
    if (form == Form::batch && m == n) {
      offers.cublas([this](Blas blas, int* statuses) { factor_batch(blas, statuses); });
    }
    offers.cusolver_loop({factor_query()},
                         [this](const Lane& lane, Index b) { factor_on(lane, b); });
  }
};

struct Solve : Lu {
  static constexpr Domain domain{Matrices::full_rank, Scales::moderate};

  Solve(const Request& request, Job job, Pivoting kind = Pivoting::partial)
      : Lu(request, Shape::square, kind),
        factors(job != Job::solve),
        op(job == Job::both ? Op::none : ask_op()) {}

  [[nodiscard]] double work(Index b) const override {
    return (factors ? factor_flops(b) : 0) + TYPED(flops<T>(n, n - 1)) * n * nrhs;
  }

  [[nodiscard]] Errors errors(Index b) const override { return {solution_error(b, B)}; }

  [[nodiscard]] double solution_error(Index b, const Operand& rhs) const {
    return TYPED(solve_residual<T>(op, original[b], B.result(b), rhs.initial(b)));
  }

  void on_cpu(Index b) const override {
    if (factors) {
      factor_on_cpu(b);
    }
    solve_on_cpu(b, op, B.result(b));
  }

  void by_vendor(Offers& offers) const override {
    if (!vendor::shares_pivots) {
      return;
    }
    if (form == Form::batch) {
      offers.cublas([this](Blas blas, int* statuses) {
        if (factors) {
          factor_batch(blas, statuses);
        }
        int refusal = 0;
        CUBLAS(getrsBatched)(blas, op, n, nrhs, A.pointers(), A.ld(), vendor_pivots(0),
                             B.pointers(), B.ld(), &refusal, count);
        vendor::require(refusal, "cublas?getrsBatched's check of its arguments");
      });
    }
    offers.cusolver_loop({factor_query()}, [this](const Lane& lane, Index b) {
      if (factors) {
        factor_on(lane, b);
      }
      solve_on(lane, b, op, B);
    });
  }

  const bool factors;
  const Op op;
  const Info nrhs = ask_nrhs();
  const Operand& B = generated("x", n, nrhs);
  const HostBatch original = factors ? A.batch() : factor_input();
};

/// Only the inverse is timed. It replaces the factors of one matrix, and goes to X in a batch.
struct Getri : Lu {
  static constexpr Domain domain = Solve::domain;

  explicit Getri(const Request& request) : Lu(request, Shape::square, Pivoting::partial) {
    if (single()) {
      A.access.writes = Uplo::full;
    } else {
      X.access.reads = std::nullopt;
    }
  }

  [[nodiscard]] double work(Index b) const override { return 2 * factor_flops(b); }

  [[nodiscard]] Errors errors(Index b) const override {
    return {TYPED(inverse_residual<T>(original[b], (single() ? A : X).result(b)))};
  }

  void on_cpu(Index b) const override {
    if (single()) {
      const auto [work, lwork] = fortran::workspace(type, n);
      fortran::getri.with_info(type, n, A.result(b).data, A.ld(), pivots.result(b), work, lwork);
    } else {
      solve_on_cpu(b, Op::none, X.result(b));
    }
  }

  void by_vendor(Offers& offers) const override {
    if (!vendor::shares_pivots) {
      return;
    }
    if (!single()) {
      offers.cublas([this](Blas blas, int* statuses) {
        CUBLAS(getriBatched)(blas, n, A.pointers(), A.ld(), vendor_pivots(0), X.pointers(), X.ld(),
                             statuses, count);
      });
    }
    offers.cusolver_loop({}, [this](const Lane& lane, Index b) {
      solve_on(lane, b, Op::none, X);
      if (single()) {
        CUBLAS(geam)(lane.blas, Op::none, Op::none, n, n, one, X.device(b), X.ld(), zero,
                     X.device(b), X.ld(), A.device(b), A.ld());
      }
    });
  }

  const Operand& X = generated(single() ? nullptr : "x", n, n, {.kind = MatrixKind::identity});
  const HostBatch original = factor_input();
};

void add_batched(Testers& testers) {
  testers.add<Getrf>(MAGMA(getrf_batched), Form::batch, [](auto getrf, Getrf& p) {
    return getrf(p.m, p.n, p.A.pointers(), p.A.ld(), p.pivots.pointers(), p.info(), p.count,
                 p.queue);
  });
  testers.add<Dominant<Getrf>, Pivoting::none>(
      MAGMA(getrf_nopiv_batched), Form::batch, [](auto getrf, Getrf& p) {
        return getrf(p.m, p.n, p.A.pointers(), p.A.ld(), p.info(), p.count, p.queue);
      });
  testers.add<Solve, Job::solve>(MAGMA(getrs_batched), Form::batch, [](auto getrs, Solve& p) {
    return getrs(p.op, p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.pivots.pointers(), p.B.pointers(),
                 p.B.ld(), p.count, p.queue);
  });
  testers.add<Solve, Job::solve, Pivoting::none>(
      MAGMA(getrs_nopiv_batched), Form::batch, [](auto getrs, Solve& p) {
        return getrs(p.op, p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(),
                     p.info(), p.count, p.queue);
      });
  testers.add<Solve, Job::both>(MAGMA(gesv_batched), Form::batch, [](auto gesv, Solve& p) {
    return gesv(p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.pivots.pointers(), p.B.pointers(),
                p.B.ld(), p.info(), p.count, p.queue);
  });
  testers.add<Dominant<Solve>, Job::both, Pivoting::none>(
      MAGMA(gesv_nopiv_batched), Form::batch, [](auto gesv, Solve& p) {
        return gesv(p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(), p.info(),
                    p.count, p.queue);
      });
  testers.add<Getri>(MAGMA(getri_outofplace_batched), Form::batch, [](auto getri, Getri& p) {
    return getri(p.n, p.A.pointers(), p.A.ld(), p.pivots.pointers(), p.X.pointers(), p.X.ld(),
                 p.info(), p.count, p.queue);
  });
}

void add_variable(Testers& testers) {
  testers.add<Getrf>(MAGMA(getrf_vbatched), Form::variable, [](auto getrf, Getrf& p) {
    return getrf(p.sizes(p.m), p.sizes(p.n), p.A.pointers(), p.A.lds(), p.pivots.pointers(),
                 p.info(), p.count, p.queue);
  });
  testers.add<Getrf>(MAGMA(getrf_vbatched_max_nocheck), Form::variable, [](auto getrf, Getrf& p) {
    // The block sizes, and the m integers for each matrix, are for a peer.
    const Info k = lesser(p.m, p.n);
    return getrf(p.sizes(p.m), p.sizes(p.n), p.sizes(k), p.m, p.n, k, p.m * p.n, 32, 32,
                 p.A.pointers(), p.A.lds(), p.pivots.pointers(), p.integer_scratch(p.m), p.info(),
                 p.count, p.queue);
  });
  testers.add<Getrf>(MAGMA(getrf_vbatched_max_nocheck_work), Form::variable,
                     [](auto getrf, Getrf& p) {
                       return p.with_bytes<Info>([&](void* work, Info* bytes) {
                         return getrf(p.sizes(p.m), p.sizes(p.n), p.m, p.n, lesser(p.m, p.n),
                                      p.m * p.n, p.A.pointers(), p.A.lds(), p.pivots.pointers(),
                                      p.info(), work, bytes, p.count, p.queue);
                       });
                     });
  testers.add<Dominant<Getrf>, Pivoting::none>(
      MAGMA(getrf_nopiv_vbatched), Form::variable, [](auto getrf, Getrf& p) {
        return getrf(p.sizes(p.m), p.sizes(p.n), p.A.pointers(), p.A.lds(), p.info(), p.count,
                     p.queue);
      });
  testers.add<Dominant<Getrf>, Pivoting::none>(
      MAGMA(getrf_nopiv_expert_vbatched), Form::variable, [](auto getrf, Getrf& p) {
        return getrf(p.sizes(p.m), p.sizes(p.n), p.A.pointers(), p.A.lds(), nullptr, zero, p.info(),
                     p.count, p.queue);
      });
}

void add_single(Testers& testers) {
  const auto factor = [](auto getrf, Getrf& p) {
    return getrf(p.m, p.n, p.A.data(), p.A.ld(), p.pivots.data(), p.info());
  };
  testers.add<Getrf>(MAGMA(getrf), Form::host, factor);
  testers.add<Getrf>(MAGMA(getrf_gpu), Form::device, factor);
  testers.add<Getrf>(MAGMA(getrf_native), Form::device, factor);
  testers.add<Getrf>(MAGMA(getrf_m), Form::host, [](auto getrf, Getrf& p) {
    return getrf(1, p.m, p.n, p.A.data(), p.A.ld(), p.pivots.data(), p.info());
  });
  testers.add<Dominant<Getrf>, Pivoting::none>(
      MAGMA(getrf_nopiv_gpu), Form::device,
      [](auto getrf, Getrf& p) { return getrf(p.m, p.n, p.A.data(), p.A.ld(), p.info()); });

  testers.add<Solve, Job::solve>(MAGMA(getrs_gpu), Form::device, [](auto getrs, Solve& p) {
    return getrs(p.op, p.n, p.nrhs, p.A.data(), p.A.ld(), p.pivots.data(), p.B.data(), p.B.ld(),
                 p.info());
  });
  testers.add<Solve, Job::solve, Pivoting::none>(
      MAGMA(getrs_nopiv_gpu), Form::device, [](auto getrs, Solve& p) {
        return getrs(p.op, p.n, p.nrhs, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.info());
      });
  const auto solve = [](auto gesv, Solve& p) {
    return gesv(p.n, p.nrhs, p.A.data(), p.A.ld(), p.pivots.data(), p.B.data(), p.B.ld(), p.info());
  };
  testers.add<Solve, Job::both>(MAGMA(gesv), Form::host, solve);
  testers.add<Solve, Job::both>(MAGMA(gesv_gpu), Form::device, solve);
  testers.add<Dominant<Solve>, Job::both, Pivoting::none>(
      MAGMA(gesv_nopiv_gpu), Form::device, [](auto gesv, Solve& p) {
        return gesv(p.n, p.nrhs, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.info());
      });
  testers.add<Refined<Solve>>(IN_DOUBLE(magma_dsgesv_gpu, magma_zcgesv_gpu), Form::device,
                              [](auto gesv, Refined<Solve>& p) {
                                return gesv(p.op, p.n, p.nrhs, p.A.data(), p.A.ld(),
                                            p.pivots.data(), p.pivots.device(0), p.rhs.data(),
                                            p.rhs.ld(), p.B.data(), p.B.ld(), p.double_work(),
                                            p.single_work(), &p.iterations, p.info());
                              });
  testers.add<Getri>(MAGMA(getri_gpu), Form::device, [](auto getri, Getri& p) {
    const Info lwork = p.n * widest_block;
    return getri(p.n, p.A.data(), p.A.ld(), p.pivots.data(), p.scratch(Space::device, lwork), lwork,
                 p.info());
  });
}

}  // namespace

void add_lu(Testers& testers) {
  add_batched(testers);
  add_variable(testers);
  add_single(testers);
}

}  // namespace tephra::testing
