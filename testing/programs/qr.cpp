// QR and LQ factorizations, their Q, and least squares.
#include <cstdint>

#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {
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

  const Operand& A;
  const Info m = A.rows();
  const Info n = A.cols();
  const Info k = lesser(m, n);
};

struct Geqrf : Qr {
  using Qr::Qr;

  [[nodiscard]] Measures measures() const override {
    const QrErrors most = bounds(m, n);
    return {{"residual", most.residual}, {"orthogonality", most.orthogonality}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const QrErrors found = TYPED(qr_errors<T>(A.initial(b), A.result(b), tau.result(b).data));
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

  const Operand& tau = scalars("tau", k);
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

struct Gels : Qr {
  using Qr::Qr;

  [[nodiscard]] double work(Index /*b*/) const override {
    return TYPED(geqrf_flops<T>(longer, k)) + flops_of(nrhs * (2.0 * longer - k / 2.0) * k);
  }

  [[nodiscard]] Measures measures() const override {
    return {{"optimality", bounds(longer, k).residual}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix M = transposed(op, A.initial(b));
    return {
        optimality(M, B.result(b).sub(0, 0, M.cols, nrhs), B.initial(b).sub(0, 0, M.rows, nrhs))};
  }

  void on_cpu(Index b) const override { TYPED(lapack::gels<T>(op, A.result(b), B.result(b))); }

  /// It solves only A X = B with A tall.
  void by_vendor(Offers& offers) const override {
    if (op != Op::none || m < n) {
      return;
    }
    offers.cublas([this](Blas blas, int* /*statuses*/) {
      int refusal = 0;
      CUBLAS(gelsBatched)(blas, op, m, n, nrhs, A.pointers(), A.ld(), B.pointers(), B.ld(),
                          &refusal, nullptr, count);
      vendor::require(refusal, "cublas?gelsBatched's check of its arguments");
    });
  }

  const Op op = ask_op(Op::adjoint);
  const Info nrhs = ask_nrhs();
  const Info longer = greater(m, n);
  const Operand& B = generated("x", longer, nrhs);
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

}  // namespace

void add_qr(Testers& testers) {
  add_batched(testers);
}

}  // namespace tephra::testing
