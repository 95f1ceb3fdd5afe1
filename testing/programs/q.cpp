// What uses the Q of a QR factorization: forming it, applying it, and least squares.
#include <cstdint>

#include "testing/programs/qr.hpp"

namespace tephra::testing {

FORTRAN(trsm, trsm)

namespace {

struct Reflectors : Qr {
  using Qr::Qr;

  /// Replaces the input with LAPACK's factors, which the routine then only reads.
  void factor_input(const Operand& tau) const {
    read_only(A);
    read_only(tau);
    for_each_matrix(count,
                    [&](Index b) { TYPED(lapack::geqrf<T>(A.initial(b), tau.initial(b).data)); });
  }

  [[nodiscard]] vendor::Query apply_query(Side side, Op op, const Operand& tau,
                                          const Operand& C) const {
    return [=, this, &tau, &C](Solver solver, Index b, Needs& needs) {
      CUSOLVER_AS(ormqr_bufferSize, unmqr_bufferSize)(solver, side, op, C.rows(), C.cols(), k,
                                                      A.device(b), A.ld(), tau.device(b),
                                                      C.device(b), C.ld(), &needs.elements);
    };
  }

  void apply_on(const Lane& lane, Index b, Side side, Op op, const Operand& tau,
                const Operand& C) const {
    CUSOLVER_AS(ormqr, unmqr)(lane.solver, side, op, C.rows(), C.cols(), k, A.device(b), A.ld(),
                              tau.device(b), C.device(b), C.ld(), lane.work, lane.size.elements,
                              lane.info);
  }
};

/// Forming or applying the Q of the input, as LAPACK's geqrf leaves it.
struct WithQ : Reflectors {
  WithQ(const Request& request, Shape shape, const char* name) : Reflectors(request, shape, name) {
    factor_input(tau);
    A.access.reads = Uplo::lower;
  }

  [[nodiscard]] Measures measures() const override {
    return {{"difference", bounds(m, k).residual}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix expected(target().initial(b));
    by_lapack(b, expected);
    return {ratio(distance(target().result(b), expected), norm(expected))};
  }

  void on_cpu(Index b) const override { by_lapack(b, target().result(b)); }

  [[nodiscard]] virtual const Operand& target() const = 0;
  virtual void by_lapack(Index b, AnyMatrix result) const = 0;

  const Operand& tau = scalars("tau", k);
};

struct Ungqr : WithQ {
  explicit Ungqr(const Request& request) : WithQ(request, Shape::tall, "") {
    A.access.writes = Uplo::full;
  }

  [[nodiscard]] const Operand& target() const override { return A; }

  void by_lapack(Index b, AnyMatrix Q) const override {
    TYPED(lapack::ungqr<T>(Q, tau.initial(b).data));
  }

  void by_vendor(Offers& offers) const override {
    const auto query = [this](Solver solver, Index b, Needs& needs) {
      CUSOLVER_AS(orgqr_bufferSize, ungqr_bufferSize)(solver, m, n, k, A.device(b), A.ld(),
                                                      tau.device(b), &needs.elements);
    };
    offers.cusolver_loop({query}, [this](const Lane& lane, Index b) {
      CUSOLVER_AS(orgqr, ungqr)(lane.solver, m, n, k, A.device(b), A.ld(), tau.device(b), lane.work,
                                lane.size.elements, lane.info);
    });
  }
};

/// Q is applied to --nrhs vectors.
struct Unmqr : WithQ {
  explicit Unmqr(const Request& request) : WithQ(request, Shape::any, "v") {}

  [[nodiscard]] double work(Index /*b*/) const override {
    return flops_of(static_cast<double>(nrhs) * k * (2.0 * m - k));
  }

  [[nodiscard]] const Operand& target() const override { return C; }

  void by_lapack(Index b, AnyMatrix result) const override {
    TYPED(lapack::unmqr<T>(side, op, A.initial(b).sub(0, 0, m, k), tau.initial(b).data, result));
  }

  void by_vendor(Offers& offers) const override {
    offers.cusolver_loop({apply_query(side, op, tau, C)}, [this](const Lane& lane, Index b) {
      apply_on(lane, b, side, op, tau, C);
    });
  }

  const Side side = ask_side();
  const Op op = ask_op(Op::adjoint);
  const Info nrhs = ask_nrhs();
  const Operand& C = side == Side::left ? generated("", m, nrhs) : generated("", nrhs, m);
};

/// Job::solve is given the factors of a tall matrix.
struct Gels : Reflectors {
  static constexpr Domain domain{Matrices::full_rank, Scales::moderate};

  explicit Gels(const Request& request, Job job = Job::both)
      : Reflectors(request, job == Job::both ? Shape::any : Shape::tall),
        factors(job == Job::both) {
    if (!factors) {
      factor_input(tau);
    }
  }

  [[nodiscard]] double work(Index /*b*/) const override {
    return (factors ? TYPED(geqrf_flops<T>(longer, k)) : 0) +
           flops_of(nrhs * (2.0 * longer - k / 2.0) * k);
  }

  [[nodiscard]] Measures measures() const override {
    return {{"optimality", bounds(longer, k).residual}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix M = transposed(op, original[b]);
    return {
        optimality(M, B.result(b).sub(0, 0, M.cols, nrhs), B.initial(b).sub(0, 0, M.rows, nrhs))};
  }

  void on_cpu(Index b) const override {
    const AnyMatrix a = A.result(b);
    const AnyMatrix x = B.result(b);
    if (factors) {
      TYPED(lapack::gels<T>(op, a, x));
    } else {
      TYPED(lapack::unmqr<T>(Side::left, Op::adjoint, a, tau.result(b).data, x));
      fortran::trsm(type, Side::left, Uplo::upper, Op::none, Diag::non_unit, n, nrhs, one, a.data,
                    a.ld, x.data, x.ld);
    }
  }

  /// It solves only A X = B with A tall.
  void by_vendor(Offers& offers) const override {
    if (op != Op::none || m < n) {
      return;
    }
    if (single()) {
      offer_steps(offers);
      return;
    }
    offers.cublas([this](Blas blas, int* /*statuses*/) {
      int refusal = 0;
      CUBLAS(gelsBatched)(blas, op, m, n, nrhs, A.pointers(), A.ld(), B.pointers(), B.ld(),
                          &refusal, nullptr, count);
      vendor::require(refusal, "cublas?gelsBatched's check of its arguments");
    });
  }

  void offer_steps(Offers& offers) const {
    offers.cusolver_loop({factor_query(), apply_query(Side::left, adjoint(), tau, B)},
                         [this](const Lane& lane, Index b) {
                           if (factors) {
                             factor_on(lane, b, tau);
                           }
                           apply_on(lane, b, Side::left, adjoint(), tau, B);
                           CUBLAS(trsm)(lane.blas, Side::left, Uplo::upper, Op::none,
                                        Diag::non_unit, n, nrhs, one, A.device(b), A.ld(),
                                        B.device(b), B.ld());
                         });
  }

  const bool factors;
  const Op op = factors ? ask_op(Op::adjoint) : Op::none;
  const Info nrhs = ask_nrhs();
  const Info longer = greater(m, n);
  const Operand& B = generated("x", longer, nrhs);
  const Operand& tau = scalars(nullptr, k);
  const HostBatch original = A.batch();
};

void add_batched(Testers& testers) {
  testers.add<Ungqr>(ROUTINES(magma_, orgqr_batched, ungqr_batched), Form::batch,
                     [](auto ungqr, Ungqr& p) {
                       return ungqr(p.m, p.n, p.k, p.A.pointers(), p.A.ld(), p.tau.pointers(),
                                    p.info(), p.count, p.queue);
                     });
  testers.add<Unmqr>(ROUTINES(magma_, ormqr_batched, unmqr_batched), Form::batch,
                     [](auto unmqr, Unmqr& p) {
                       return p.with_bytes<std::int64_t>([&](void* work, std::int64_t* bytes) {
                         return unmqr(p.side, p.op, p.C.rows(), p.C.cols(), p.k, p.A.pointers(),
                                      p.A.ld(), p.tau.pointers(), p.C.pointers(), p.C.ld(), work,
                                      bytes, p.info(), p.count, p.queue);
                       });
                     });
  testers.add<Gels>(MAGMA(gels_batched), Form::batch, [](auto gels, Gels& p) {
    return gels(p.op, p.m, p.n, p.nrhs, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(),
                p.info(), p.count, p.queue);
  });
}

void add_single(Testers& testers) {
  testers.add<Ungqr>(ROUTINES(magma_, orgqr2, ungqr2), Form::host, [](auto ungqr, Ungqr& p) {
    return ungqr(p.m, p.n, p.k, p.A.data(), p.A.ld(), p.tau.data(), p.info());
  });
  testers.add<Ungqr>(ROUTINES(magma_, orgqr_gpu, ungqr_gpu), Form::device,
                     [](auto ungqr, Ungqr& p) {
                       return ungqr(p.m, p.n, p.k, p.A.data(), p.A.ld(), p.tau.data(),
                                    p.block_factors(), widest_block, p.info());
                     });
  testers.add<Unmqr>(ROUTINES(magma_, ormqr, unmqr), Form::host, [](auto unmqr, Unmqr& p) {
    return p.with_work([&](Address work, Info lwork) {
      return unmqr(p.side, p.op, p.C.rows(), p.C.cols(), p.k, p.A.data(), p.A.ld(), p.tau.data(),
                   p.C.data(), p.C.ld(), work, lwork, p.info());
    });
  });
  testers.add<Unmqr>(ROUTINES(magma_, ormqr_gpu, unmqr_gpu), Form::device,
                     [](auto unmqr, Unmqr& p) {
                       return p.with_work([&](Address work, Info lwork) {
                         return unmqr(p.side, p.op, p.C.rows(), p.C.cols(), p.k, p.A.data(),
                                      p.A.ld(), p.tau.data(), p.C.data(), p.C.ld(), work, lwork,
                                      p.block_factors(), widest_block, p.info());
                       });
                     });
  testers.add<Unmqr>(
      ROUTINES(magma_, ormqr2_gpu, unmqr2_gpu), Form::device, [](auto unmqr, Unmqr& p) {
        return unmqr(p.side, p.op, p.C.rows(), p.C.cols(), p.k, p.A.data(), p.A.ld(), p.tau.data(),
                     p.C.data(), p.C.ld(), p.A.initial(0).data, p.A.ld(), p.info());
      });

  const auto solve = [](auto gels, Gels& p) {
    return p.with_work([&](Address work, Info lwork) {
      return gels(p.op, p.m, p.n, p.nrhs, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), work, lwork,
                  p.info());
    });
  };
  testers.add<Gels>(MAGMA(gels), Form::host, solve);
  testers.add<Gels>(MAGMA(gels_gpu), Form::device, solve);
  testers.add<Gels, Job::solve>(MAGMA(geqrs_gpu), Form::device, [](auto geqrs, Gels& p) {
    return p.with_work([&](Address work, Info lwork) {
      return geqrs(p.m, p.n, p.nrhs, p.A.data(), p.A.ld(), p.tau.data(), p.block_factors(),
                   p.B.data(), p.B.ld(), work, lwork, p.info());
    });
  });
}

}  // namespace

void add_q(Testers& testers) {
  add_batched(testers);
  add_single(testers);
}

}  // namespace tephra::testing
