// Products and solves with a triangle, judged by the CPU's BLAS.
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(trmv, trmv)
FORTRAN(trsv, trsv)
FORTRAN(trmm, trmm)
FORTRAN(trsm, trsm)

namespace {

enum class Power : char { multiply, solve };

/// The input is B, and the triangle is random and diagonally dominant, whichever diagonal counts.
struct Triangular : Compared {
  Triangular(const Request& request, Power power)
      : Compared(request), solves(power == Power::solve) {
    target = &B;
    bound = tolerance() * std::sqrt(greater(m, n));
    for (Index b = 0; b < count && diag == Diag::unit; ++b) {
      const AnyMatrix a = A.initial(b);
      fill(a, [&](Index i, Index j) { return a(i, j) / (i == j ? 1 : 2.0 * order); });
    }
  }

  [[nodiscard]] double work(Index b) const override {
    return flops_of(B.initial(b).rows / 2.0 * B.initial(b).cols * A.initial(b).rows);
  }

  void compute(Index b, AnyMatrix x) const override {
    (solves ? fortran::trsm : fortran::trmm)(type, side, uplo, op, diag, x.rows, x.cols, alpha,
                                             A.initial(b).data, A.ld(), x.data, x.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (solves && form == Form::batch) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(trsmBatched)(blas, side, uplo, op, diag, m, n, alpha, A.pointers(), A.ld(),
                            B.pointers(), B.ld(), count);
      });
      return;
    }
    offers.cublas_loop([this](Blas blas, Index b) {
      const AnyMatrix x = B.initial(b);
      if (solves) {
        CUBLAS(trsm)(blas, side, uplo, op, diag, x.rows, x.cols, alpha, A.device(b), A.ld(),
                     B.device(b), x.ld);
      } else {
        CUBLAS(trmm)(blas, side, uplo, op, diag, x.rows, x.cols, alpha, A.device(b), A.ld(),
                     B.device(b), x.ld, B.device(b), x.ld);
      }
    });
  }

  const bool solves;
  const Side side = ask_side();
  const Uplo uplo = ask_uplo();
  const Op op = ask_op();
  const Diag diag = ask_diag();
  const Value alpha = ask_alpha();
  const Operand& B = input();
  const Info m = B.rows();
  const Info n = B.cols();
  const Info order = side == Side::left ? m : n;
  const Operand& A = read_only(generated("a", order, order, {.dominant = true}), uplo);
};

/// y = op(A) y or op(A)^-1 y, where A is triangular.
struct Trmv : Compared {
  Trmv(const Request& request, Power power) : Compared(request), solves(power == Power::solve) {
    target = &y;
    bound = tolerance() * std::sqrt(n);
  }

  [[nodiscard]] double terms(Index b) const override {
    return solves || n == 0
               ? 0
               : norm(triangle(uplo, A.initial(b))) * norm(y.initial(b)) / std::sqrt(n);
  }

  [[nodiscard]] double work(Index /*b*/) const override { return flops_of(n / 2.0 * n); }

  void compute(Index b, AnyMatrix result) const override {
    (solves ? fortran::trsv : fortran::trmv)(type, uplo, op, diag, n, A.initial(b).data, A.ld(),
                                             result.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      (solves ? CUBLAS(trsv) : CUBLAS(trmv))(blas, uplo, op, diag, n, A.device(b), A.ld(),
                                             y.device(b), 1);
    });
  }

  const bool solves;
  const Op op = ask_op();
  const Diag diag = Diag::non_unit;
  const Uplo uplo = ask_uplo();
  const Operand& A = read_only(input(Shape::square), uplo);
  const Info n = A.rows();
  const Operand& y = generated("y", n, 1);
};

void add_batched(Testers& testers) {
  const auto triangular = [](auto routine, Triangular& p) {
    return routine(p.side, p.uplo, p.op, p.diag, p.m, p.n, p.alpha, p.A.pointers(), p.A.ld(),
                   p.B.pointers(), p.B.ld(), p.count, p.queue);
  };
  testers.add<Triangular, Power::multiply>(MAGMABLAS(trmm_batched), Form::batch, triangular);
  testers.add<Triangular, Power::solve>(MAGMABLAS(trsm_batched), Form::batch, triangular);

  const auto solve = [](auto trsm, Triangular& p) {
    return trsm(p.side, p.uplo, p.op, p.diag, p.sizes(p.m), p.sizes(p.n), p.alpha, p.A.pointers(),
                p.A.lds(), p.B.pointers(), p.B.lds(), p.count, p.queue);
  };
  testers.add<Triangular, Power::solve>(MAGMABLAS(trsm_vbatched), Form::variable, solve);
  testers.add<Triangular, Power::solve>(MAGMABLAS(trsm_vbatched_nocheck), Form::variable, solve);
  testers.add<Triangular, Power::solve>(
      MAGMABLAS(trsm_vbatched_max_nocheck), Form::variable, [](auto trsm, Triangular& p) {
        return trsm(p.side, p.uplo, p.op, p.diag, p.m, p.n, p.sizes(p.m), p.sizes(p.n), p.alpha,
                    p.A.pointers(), p.A.lds(), p.B.pointers(), p.B.lds(), p.count, p.queue);
      });
}

void add_single(Testers& testers) {
  const auto on_vector = [](auto routine, Trmv& p) {
    return routine(p.uplo, p.op, p.diag, p.n, p.A.data(), p.A.ld(), p.y.data(), 1, p.queue);
  };
  testers.add<Trmv, Power::multiply>(MAGMA(trmv), Form::device, on_vector);
  testers.add<Dominant<Trmv>, Power::solve>(MAGMA(trsv), Form::device, on_vector);

  const auto triangular = [](auto routine, Triangular& p) {
    return routine(p.side, p.uplo, p.op, p.diag, p.m, p.n, p.alpha, p.A.data(), p.A.ld(),
                   p.B.data(), p.B.ld(), p.queue);
  };
  testers.add<Triangular, Power::multiply>(MAGMA(trmm), Form::device, triangular);
  testers.add<Triangular, Power::solve>(MAGMA(trsm), Form::device, triangular);
  testers.add<Triangular, Power::solve>(MAGMA(trsm_m), Form::host, [](auto trsm, Triangular& p) {
    return trsm(1, p.side, p.uplo, p.op, p.diag, p.m, p.n, p.alpha, p.A.data(), p.A.ld(),
                p.B.data(), p.B.ld());
  });
}

}  // namespace

void add_triangular(Testers& testers) {
  add_batched(testers);
  add_single(testers);
}

}  // namespace tephra::testing
