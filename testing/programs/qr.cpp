// QR and LQ factorizations, their Q, and least squares.
#include <algorithm>
#include <cstdint>
#include <optional>

#include "control/core/error.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(gelqf, gelqf)
FORTRAN(geqp3, geqp3)
FORTRAN(trsm, trsm)

namespace {

struct Qr : Problem {
  explicit Qr(const Request& request, Shape shape = Shape::any, const char* name = "")
      : Problem(request), A(input(shape, name)) {}

  [[nodiscard]] QrErrors bounds(Info rows, Info cols) const {
    return qr_bounds(rows, cols, tolerance(), 1);
  }

  [[nodiscard]] double work(Index b) const override {
    return TYPED(geqrf_flops<T>(A.initial(b).rows, A.initial(b).cols));
  }

  /// Replaces the input with LAPACK's factors.
  void factor_input(const Operand& tau) const {
    for_each_matrix(count,
                    [&](Index b) { TYPED(lapack::geqrf<T>(A.initial(b), tau.initial(b).data)); });
  }

  [[nodiscard]] vendor::Query factor_query() const {
    return [this](Solver solver, Index b, Needs& needs) {
      const AnyMatrix a = A.initial(b);
      CUSOLVER(geqrf_bufferSize)(solver, a.rows, a.cols, A.device(b), a.ld, &needs.elements);
    };
  }

  void factor_on(const Lane& lane, Index b, const Operand& tau) const {
    const AnyMatrix a = A.initial(b);
    CUSOLVER(geqrf)(lane.solver, a.rows, a.cols, A.device(b), a.ld, tau.device(b), lane.work,
                    lane.size.elements, lane.info);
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

  /// The dT of routines on device matrices, which only a peer uses.
  [[nodiscard]] Address block_factors() {
    return scratch(Space::device, (2 * Index{k} + round_up<Index>(n, 32)) * widest_block, 1);
  }

  const Operand& A;
  const Info m = A.rows();
  const Info n = A.cols();
  const Info k = lesser(m, n);
};

struct Geqrf : Qr {
  explicit Geqrf(const Request& request, std::optional<Space> tau_home = {})
      : Qr(request), tau(scalars("tau", k, tau_home)) {}

  [[nodiscard]] Measures measures() const override {
    const QrErrors most = bounds(m, n);
    return {{"residual", most.residual}, {"orthogonality", most.orthogonality}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    return errors_in(A.initial(b), A.result(b), b);
  }

  [[nodiscard]] Errors errors_in(AnyMatrix matrix, AnyMatrix factors, Index b) const {
    const QrErrors found = TYPED(qr_errors<T>(matrix, factors, tau.result(b).data));
    return {found.residual, found.orthogonality};
  }

  void on_cpu(Index b) const override { TYPED(lapack::geqrf<T>(A.result(b), tau.result(b).data)); }

  void by_vendor(Offers& offers) const override {
    offers.cusolver_loop({factor_query()},
                         [this](const Lane& lane, Index b) { factor_on(lane, b, tau); });
    if (single() || form == Form::variable) {
      return;
    }
    offers.cublas([this](Blas blas, int* /*statuses*/) {
      int refusal = 0;
      CUBLAS(geqrfBatched)(blas, m, n, A.pointers(), A.ld(), tau.pointers(), &refusal, count);
      vendor::require(refusal, "cublas?geqrfBatched's check of its arguments");
    });
  }

  const Operand& tau;
};

/// The adjoint of an LQ factorization is the QR of the adjoint.
struct Gelqf : Geqrf {
  explicit Gelqf(const Request& request) : Geqrf(request) {}

  [[nodiscard]] Errors errors(Index b) const override {
    return errors_in(transposed(Op::adjoint, A.initial(b)), transposed(Op::adjoint, A.result(b)),
                     b);
  }

  void on_cpu(Index b) const override {
    const auto [work, lwork] = fortran::workspace(type, m);
    fortran::gelqf.with_info(type, m, n, A.result(b).data, A.ld(), tau.result(b).data, work, lwork);
  }

  void by_vendor(Offers& /*offers*/) const override {}
};

/// No column is pinned. The rise is the most that R's diagonal grows in a step, over its first
/// element. Pivots are chosen by norms that have lost up to half of their digits.
struct Geqp3 : Geqrf {
  explicit Geqp3(const Request& request)
      : Geqrf(request, request.form == Form::device ? Space::device : Space::host) {
    fill(columns.operand.initial(0), [](Index, Index) { return zero; });
  }

  [[nodiscard]] Measures measures() const override {
    Measures all = Geqrf::measures();
    all.push_back({"rise", std::sqrt(tolerance())});
    return all;
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const Info* const jpvt = columns.result(b);
    std::vector<Info> sorted(jpvt, jpvt + n);
    std::sort(sorted.begin(), sorted.end());
    for (Index j = 0; j < n; ++j) {
      if (sorted[j] != j + 1) {
        return Errors(3, not_a_number);
      }
    }
    const OwnedMatrix permuted(
        type, m, n, [jpvt, a = A.initial(b)](Index i, Index j) { return a(i, jpvt[j] - 1); });
    const auto diagonal = [R = A.result(b)](Index j) { return std::abs(R(j, j).re); };
    Errors found = errors_in(permuted, A.result(b), b);
    double& rise = found.emplace_back(0);
    for (Index j = 1; j < k; ++j) {
      rise = greater(rise, ratio(diagonal(j) - diagonal(j - 1), diagonal(0)));
    }
    return found;
  }

  void on_cpu(Index b) const override {
    // The last 2 n elements are the real workspace of the complex routines.
    const auto [work, size] = fortran::workspace(type, 2 * Index{n});
    const Index lwork = size - 2 * Index{n};
    const auto call = [&, work = work](auto... rwork) {
      fortran::geqp3.with_info(type, m, n, A.result(b).data, A.ld(), columns.result(b),
                               tau.result(b).data, work, lwork, rwork...);
    };
    is_real(type) ? call() : call(work.after(lwork, type));
  }

  void by_vendor(Offers& /*offers*/) const override {}

  /// For the routines that have no query.
  [[nodiscard]] Info most_work() const { return (n + 3) * widest_block; }

  const Integers columns = integers("jpvt", n);
};

/// Forming or applying the Q of the input, as LAPACK's geqrf leaves it.
struct WithQ : Qr {
  WithQ(const Request& request, Shape shape, const char* name) : Qr(request, shape, name) {
    factor_input(tau);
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
  explicit Ungqr(const Request& request) : WithQ(request, Shape::tall, "") {}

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
struct Gels : Qr {
  explicit Gels(const Request& request, Job job = Job::both)
      : Qr(request, job == Job::both ? Shape::any : Shape::tall), factors(job == Job::both) {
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
  testers.add<Geqrf>(MAGMA(geqrf_batched), Form::batch, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.pointers(), p.A.ld(), p.tau.pointers(), p.info(), p.count, p.queue);
  });
  testers.add<Geqrf>(MAGMA(geqrf_batched_work), Form::batch, [](auto geqrf, Geqrf& p) {
    return p.with_bytes<Info>([&](void* work, Info* bytes) {
      return geqrf(p.m, p.n, p.A.pointers(), p.A.ld(), p.tau.pointers(), p.info(), work, bytes,
                   p.count, p.queue);
    });
  });
  testers.add<Geqrf>(MAGMA(geqrf_vbatched), Form::variable, [](auto geqrf, Geqrf& p) {
    return geqrf(p.sizes(p.m), p.sizes(p.n), p.A.pointers(), p.A.lds(), p.tau.pointers(), p.info(),
                 p.count, p.queue);
  });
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

void add_factorizations(Testers& testers) {
  const auto with_work = [](auto factor, Geqrf& p) {
    return p.with_work([&](Address work, Info lwork) {
      return factor(p.m, p.n, p.A.data(), p.A.ld(), p.tau.data(), work, lwork, p.info());
    });
  };
  testers.add<Geqrf>(MAGMA(geqrf), Form::host, with_work);
  testers.add<Geqrf>(MAGMA(geqrf_ooc), Form::host, with_work);
  testers.add<Geqrf>(MAGMA(geqrf_gpu), Form::device, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.data(), p.A.ld(), p.tau.data(), p.block_factors(), p.info());
  });
  testers.add<Geqrf>(MAGMA(geqrf2_gpu), Form::device, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.data(), p.A.ld(), p.tau.data(), p.info());
  });
  testers.add<Geqrf>(MAGMA(geqrf_batched_hybrid), Form::host_batch, [](auto geqrf, Geqrf& p) {
    return geqrf(p.m, p.n, p.A.data(), p.A.ld(), p.A.stride(), p.tau.data(), p.tau.stride(),
                 p.info(), p.count);
  });
  testers.add<Gelqf>(MAGMA(gelqf), Form::host, with_work);
  testers.add<Gelqf>(MAGMA(gelqf_gpu), Form::device, with_work);
}

/// Only the complex routines take `rwork`.
template <class Routine, class... RealWork>
int pivot(Routine geqp3, Geqp3& p, RealWork... rwork) {
  const auto call = [&](Address work, Info lwork) {
    return geqp3(p.m, p.n, p.A.data(), p.A.ld(), p.columns.data(), p.tau.data(), work, lwork,
                 rwork..., p.info());
  };
  return p.form == Form::host ? p.with_work(call)
                              : call(p.scratch(Space::device, p.most_work()), p.most_work());
}

void add_pivoted(Testers& testers) {
  const auto real = [](auto geqp3, Geqp3& p) { return pivot(geqp3, p); };
  const auto complex = [](auto geqp3, Geqp3& p) {
    return pivot(geqp3, p, p.scratch(p.A.home(), p.n, 1));
  };
  testers.add<Geqp3>(REAL(magma_, geqp3), Form::host, real);
  testers.add<Geqp3>(COMPLEX(magma_, geqp3), Form::host, complex);
  testers.add<Geqp3>(REAL(magma_, geqp3_gpu), Form::device, real);
  testers.add<Geqp3>(COMPLEX(magma_, geqp3_gpu), Form::device, complex);
  testers.add<Geqp3>(MAGMA(geqp3_expert_gpu_work), Form::device, [](auto geqp3, Geqp3& p) {
    return p.with_bytes<Info>([&](void* work, Info* bytes) {
      const Address host_work = p.scratch(Space::host, p.most_work(), 1);
      Info host_bytes = *bytes < 0 ? -1 : narrow<Info>(p.most_work() * size_of(p.type));
      return geqp3(p.m, p.n, p.A.data(), p.A.ld(), p.columns.data(), p.tau.data(),
                   host_work.pointer, &host_bytes, work, bytes, p.info(), p.queue);
    });
  });
}

void add_users_of_q(Testers& testers) {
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

void add_qr(Testers& testers) {
  add_batched(testers);
  add_factorizations(testers);
  add_pivoted(testers);
  add_users_of_q(testers);
}

}  // namespace tephra::testing
