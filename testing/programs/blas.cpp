// The BLAS of levels 2 and 3, with alpha = beta = 1, judged by the CPU's.
#include "control/core/error.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(gemm, gemm)
FORTRAN(gemv, gemv)
FORTRAN(syrk, syrk)
FORTRAN(syrk, herk)
FORTRAN(syr2k, syr2k)
FORTRAN(syr2k, her2k)
FORTRAN(symm, hemm)
FORTRAN(symv, hemv)
FORTRAN(trmv, trmv)
FORTRAN(trsv, trsv)
FORTRAN(trmm, trmm)
FORTRAN(trsm, trsm)

namespace {

/// Adds a product with op(A), where A is the input, to a target.
struct Product : Compared {
  /// `only` is what both -T and -C mean, if the routine does not have both.
  explicit Product(const Request& request, Op only = Op::none)
      : Compared(request), op(ask_op(only)) {
    bound = tolerance() * std::sqrt(greater(A.rows(), A.cols()));
    adds = true;
  }

  /// The shape of op(A) for matrix b.
  [[nodiscard]] Info outer(Index b) const {
    return op == Op::none ? A.initial(b).rows : A.initial(b).cols;
  }
  [[nodiscard]] Info inner(Index b) const {
    return op == Op::none ? A.initial(b).cols : A.initial(b).rows;
  }

  [[nodiscard]] double work(Index b) const override {
    return flops_of(static_cast<double>(outer(b)) * inner(b) * target->initial(b).cols);
  }

  const Op op;
  const Operand& A = input();
  const Info m = op == Op::none ? A.rows() : A.cols();
  const Info k = op == Op::none ? A.cols() : A.rows();
};

/// C += op(A) B with a square C. Where the sizes vary, B is given transposed.
struct Gemm : Product {
  explicit Gemm(const Request& request) : Product(request) { target = &C; }

  void compute(Index b, AnyMatrix c) const override {
    fortran::gemm(type, op, op_b, c.rows, c.cols, inner(b), one, A.initial(b).data, A.ld(),
                  B.initial(b).data, B.ld(), one, c.data, c.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (form == Form::batch) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemmBatched)(blas, op, op_b, m, m, k, one, A.pointers(), A.ld(), B.pointers(),
                            B.ld(), one, C.pointers(), C.ld(), count);
      });
    } else if (form == Form::strided) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemmStridedBatched)(blas, op, op_b, m, m, k, one, A.device(0), A.ld(), A.stride(),
                                   B.device(0), B.ld(), B.stride(), one, C.device(0), C.ld(),
                                   C.stride(), count);
      });
    } else {
      offers.cublas_loop([this](Blas blas, Index b) {
        CUBLAS(gemm)(blas, op, op_b, outer(b), outer(b), inner(b), one, A.device(b), A.ld(),
                     B.device(b), B.ld(), one, C.device(b), C.ld());
      });
    }
  }

  const Op op_b = form == Form::variable ? Op::transpose : Op::none;
  const Operand& B = op_b == Op::none ? generated("b", k, m) : generated("b", m, k);
  const Operand& C = generated("c", m, m);
};

/// y += op(A) x.
struct Gemv : Product {
  explicit Gemv(const Request& request) : Product(request) { target = &y; }

  void compute(Index b, AnyMatrix result) const override {
    const AnyMatrix a = A.initial(b);
    fortran::gemv(type, op, a.rows, a.cols, one, a.data, a.ld, x.initial(b).data, 1, one,
                  result.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    if (form == Form::batch) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemvBatched)(blas, op, A.rows(), A.cols(), one, A.pointers(), A.ld(), x.pointers(),
                            1, one, y.pointers(), 1, count);
      });
    } else if (form == Form::strided) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemvStridedBatched)(blas, op, A.rows(), A.cols(), one, A.device(0), A.ld(),
                                   A.stride(), x.device(0), 1, x.stride(), one, y.device(0), 1,
                                   y.stride(), count);
      });
    } else {
      offers.cublas_loop([this](Blas blas, Index b) {
        const AnyMatrix a = A.initial(b);
        CUBLAS(gemv)(blas, op, a.rows, a.cols, one, A.device(b), a.ld, x.device(b), 1, one,
                     y.device(b), 1);
      });
    }
  }

  const Operand& x = generated("x", k, 1);
  const Operand& y = generated("y", m, 1);
};

/// A triangle of C += op(A) op(A)', or of op(A) op(B)' + op(B) op(A)', where ' is `flip`.
struct RankUpdate : Product {
  RankUpdate(const Request& request, Op symmetry, int terms)
      : Product(request, symmetry), flip(symmetry), two(terms == 2) {
    target = &C;
    counted = uplo;
    for (Index b = 0; b < count && flip == Op::adjoint; ++b) {
      make_diagonal_real(C.initial(b));
    }
  }

  [[nodiscard]] double work(Index b) const override {
    return flops_of((outer(b) + 1.0) * outer(b) * inner(b) / (two ? 1 : 2));
  }

  void compute(Index b, AnyMatrix c) const override {
    const bool herm = flip == Op::adjoint;
    if (two) {
      (herm ? fortran::her2k : fortran::syr2k)(type, uplo, op, c.rows, inner(b), one,
                                               A.initial(b).data, A.ld(), B.initial(b).data, B.ld(),
                                               one, c.data, c.ld);
    } else {
      (herm ? fortran::herk : fortran::syrk)(type, uplo, op, c.rows, inner(b), one,
                                             A.initial(b).data, A.ld(), one, c.data, c.ld);
    }
  }

  void by_vendor(Offers& offers) const override {
    if (form == Form::batch) {
      // There is no batched routine. gemm computes both triangles.
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemmBatched)(blas, op, op == Op::none ? flip : Op::none, m, m, k, one, A.pointers(),
                            A.ld(), A.pointers(), A.ld(), one, C.pointers(), C.ld(), count);
      });
      return;
    }
    offers.cublas_loop([this](Blas blas, Index b) {
      const auto of_one = [&](auto update) {
        update(blas, uplo, op, outer(b), inner(b), one, A.device(b), A.ld(), one, C.device(b),
               C.ld());
      };
      const auto of_two = [&](auto update) {
        update(blas, uplo, op, outer(b), inner(b), one, A.device(b), A.ld(), B.device(b), B.ld(),
               one, C.device(b), C.ld());
      };
      if (flip == Op::adjoint) {
        two ? of_two(CUBLAS_AS(syr2k, her2k)) : of_one(CUBLAS_AS(syrk, herk));
      } else {
        two ? of_two(CUBLAS(syr2k)) : of_one(CUBLAS(syrk));
      }
    });
  }

  const Op flip;
  const bool two;
  const Uplo uplo = ask_uplo();
  const Operand& B = two ? generated("b", A.rows(), A.cols()) : A;
  const Operand& C = generated("c", m, m);
};

enum class Power : char { multiply, solve };

/// The input is B, and the triangle is random and diagonally dominant.
struct Triangular : Compared {
  Triangular(const Request& request, Power power)
      : Compared(request), solves(power == Power::solve) {
    target = &B;
    bound = tolerance() * std::sqrt(greater(m, n));
  }

  [[nodiscard]] double work(Index b) const override {
    return flops_of(B.initial(b).rows / 2.0 * B.initial(b).cols * A.initial(b).rows);
  }

  void compute(Index b, AnyMatrix x) const override {
    (solves ? fortran::trsm : fortran::trmm)(type, side, uplo, op, diag, x.rows, x.cols, one,
                                             A.initial(b).data, A.ld(), x.data, x.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (solves && form == Form::batch) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(trsmBatched)(blas, side, uplo, op, diag, m, n, one, A.pointers(), A.ld(),
                            B.pointers(), B.ld(), count);
      });
      return;
    }
    offers.cublas_loop([this](Blas blas, Index b) {
      const AnyMatrix x = B.initial(b);
      if (solves) {
        CUBLAS(trsm)(blas, side, uplo, op, diag, x.rows, x.cols, one, A.device(b), A.ld(),
                     B.device(b), x.ld);
      } else {
        CUBLAS(trmm)(blas, side, uplo, op, diag, x.rows, x.cols, one, A.device(b), A.ld(),
                     B.device(b), x.ld, B.device(b), x.ld);
      }
    });
  }

  const bool solves;
  const Side side = ask_side();
  const Uplo uplo = ask_uplo();
  const Op op = ask_op();
  const Diag diag = Diag::non_unit;
  const Operand& B = input();
  const Info m = B.rows();
  const Info n = B.cols();
  const Info order = side == Side::left ? m : n;
  const Operand& A = generated("a", order, order, {.dominant = true});
};

/// C += A B or B A, where B is the input and A is Hermitian.
struct Hemm : Compared {
  explicit Hemm(const Request& request) : Compared(request) {
    target = &C;
    bound = tolerance() * std::sqrt(order);
    adds = true;
  }

  [[nodiscard]] double work(Index /*b*/) const override { return flops_of(1.0 * m * n * order); }

  void compute(Index b, AnyMatrix c) const override {
    fortran::hemm(type, side, uplo, m, n, one, A.initial(b).data, A.ld(), B.initial(b).data, B.ld(),
                  one, c.data, c.ld);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      CUBLAS_AS(symm, hemm)(blas, side, uplo, m, n, one, A.device(b), A.ld(), B.device(b), B.ld(),
                            one, C.device(b), C.ld());
    });
  }

  const Side side = ask_side();
  const Uplo uplo = ask_uplo();
  const Operand& B = input();
  const Info m = B.rows();
  const Info n = B.cols();
  const Info order = side == Side::left ? m : n;
  const Operand& A = generated("a", order, order);
  const Operand& C = generated("c", m, n);
};

/// A triangle of the input, and a vector that is overwritten.
struct OnVector : Compared {
  explicit OnVector(const Request& request) : Compared(request) {
    target = &y;
    bound = tolerance() * std::sqrt(n);
  }

  const Uplo uplo = ask_uplo();
  const Operand& A = input(Shape::square);
  const Info n = A.rows();
  const Operand& y = generated("y", n, 1);
};

/// y += A x, where A is Hermitian.
struct Hemv : OnVector {
  explicit Hemv(const Request& request) : OnVector(request) { adds = true; }

  [[nodiscard]] double work(Index /*b*/) const override { return flops_of(1.0 * n * n); }

  void compute(Index b, AnyMatrix result) const override {
    fortran::hemv(type, uplo, n, one, A.initial(b).data, A.ld(), x.initial(b).data, 1, one,
                  result.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      CUBLAS_AS(symv, hemv)(blas, uplo, n, one, A.device(b), A.ld(), x.device(b), 1, one,
                            y.device(b), 1);
    });
  }

  const Operand& x = generated("x", n, 1);
};

/// y = op(A) y or op(A)^-1 y, where A is triangular.
struct Trmv : OnVector {
  Trmv(const Request& request, Power power) : OnVector(request), solves(power == Power::solve) {}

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
};

/// The interface has strides of 32 bits.
Info stride(const Operand& operand) {
  return narrow<Info>(operand.stride());
}

void add_batched(Testers& testers) {
  const auto multiply = [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.m, p.m, p.k, one, p.A.pointers(), p.A.ld(), p.B.pointers(),
                p.B.ld(), one, p.C.pointers(), p.C.ld(), p.count, p.queue);
  };
  testers.add<Gemm>(MAGMABLAS(gemm_batched), Form::batch, multiply);
  testers.add<Gemm>(MAGMA(gemm_batched), Form::batch, multiply);
  testers.add<Gemm>(MAGMABLAS(gemm_batched_strided), Form::strided, [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.m, p.m, p.k, one, p.A.data(), p.A.ld(), stride(p.A), p.B.data(),
                p.B.ld(), stride(p.B), one, p.C.data(), p.C.ld(), stride(p.C), p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_batched), Form::batch, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.A.rows(), p.A.cols(), one, p.A.pointers(), p.A.ld(), p.x.pointers(), 1, one,
                p.y.pointers(), 1, p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_batched_strided), Form::strided, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.A.rows(), p.A.cols(), one, p.A.data(), p.A.ld(), stride(p.A), p.x.data(), 1,
                stride(p.x), one, p.y.data(), 1, stride(p.y), p.count, p.queue);
  });

  const auto update = [](auto herk, RankUpdate& p) {
    return herk(p.uplo, p.op, p.m, p.k, one, p.A.pointers(), p.A.ld(), one, p.C.pointers(),
                p.C.ld(), p.count, p.queue);
  };
  testers.add<RankUpdate, Op::transpose, 1>(MAGMABLAS(syrk_batched), Form::batch, update);
  testers.add<RankUpdate, Op::adjoint, 1>(COMPLEX(magmablas_, herk_batched), Form::batch, update);

  const auto triangular = [](auto routine, Triangular& p) {
    return routine(p.side, p.uplo, p.op, p.diag, p.m, p.n, one, p.A.pointers(), p.A.ld(),
                   p.B.pointers(), p.B.ld(), p.count, p.queue);
  };
  testers.add<Triangular, Power::multiply>(MAGMABLAS(trmm_batched), Form::batch, triangular);
  testers.add<Triangular, Power::solve>(MAGMABLAS(trsm_batched), Form::batch, triangular);
}

void add_variable(Testers& testers) {
  testers.add<Gemm>(MAGMABLAS(gemm_vbatched), Form::variable, [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.sizes(p.m), p.sizes(p.m), p.sizes(p.k), one, p.A.pointers(),
                p.A.lds(), p.B.pointers(), p.B.lds(), one, p.C.pointers(), p.C.lds(), p.count,
                p.queue);
  });
  testers.add<Gemm>(MAGMABLAS(gemm_vbatched_max_nocheck), Form::variable, [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.sizes(p.m), p.sizes(p.m), p.sizes(p.k), one, p.A.pointers(),
                p.A.lds(), p.B.pointers(), p.B.lds(), one, p.C.pointers(), p.C.lds(), p.m, p.m, p.k,
                p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_vbatched), Form::variable, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.sizes(p.A.rows()), p.sizes(p.A.cols()), one, p.A.pointers(), p.A.lds(),
                p.x.pointers(), p.all(1), one, p.y.pointers(), p.all(1), p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_vbatched_max_nocheck), Form::variable, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.sizes(p.A.rows()), p.sizes(p.A.cols()), one, p.A.pointers(), p.A.lds(),
                p.x.pointers(), p.all(1), one, p.y.pointers(), p.all(1), p.count, p.A.rows(),
                p.A.cols(), p.queue);
  });

  testers.add<RankUpdate, Op::adjoint, 1>(
      ROUTINES(magmablas_, syrk_vbatched, herk_vbatched), Form::variable,
      [](auto herk, RankUpdate& p) {
        return herk(p.uplo, p.op, p.sizes(p.m), p.sizes(p.k), one, p.A.pointers(), p.A.lds(), one,
                    p.C.pointers(), p.C.lds(), p.count, p.queue);
      });
  const auto update = [](auto her2k, RankUpdate& p) {
    return her2k(p.uplo, p.op, p.sizes(p.m), p.sizes(p.k), one, p.A.pointers(), p.A.lds(),
                 p.B.pointers(), p.B.lds(), one, p.C.pointers(), p.C.lds(), p.count, p.queue);
  };
  testers.add<RankUpdate, Op::transpose, 2>(MAGMABLAS(syr2k_vbatched), Form::variable, update);
  testers.add<RankUpdate, Op::adjoint, 2>(COMPLEX(magmablas_, her2k_vbatched), Form::variable,
                                          update);

  const auto solve = [](auto trsm, Triangular& p) {
    return trsm(p.side, p.uplo, p.op, p.diag, p.sizes(p.m), p.sizes(p.n), one, p.A.pointers(),
                p.A.lds(), p.B.pointers(), p.B.lds(), p.count, p.queue);
  };
  testers.add<Triangular, Power::solve>(MAGMABLAS(trsm_vbatched), Form::variable, solve);
  testers.add<Triangular, Power::solve>(MAGMABLAS(trsm_vbatched_nocheck), Form::variable, solve);
  testers.add<Triangular, Power::solve>(
      MAGMABLAS(trsm_vbatched_max_nocheck), Form::variable, [](auto trsm, Triangular& p) {
        return trsm(p.side, p.uplo, p.op, p.diag, p.m, p.n, p.sizes(p.m), p.sizes(p.n), one,
                    p.A.pointers(), p.A.lds(), p.B.pointers(), p.B.lds(), p.count, p.queue);
      });
}

void add_level_2(Testers& testers) {
  testers.add<Gemv>(MAGMA(gemv), Form::device, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.A.rows(), p.A.cols(), one, p.A.data(), p.A.ld(), p.x.data(), 1, one,
                p.y.data(), 1, p.queue);
  });
  testers.add<Hemv>(ROUTINES(magma_, symv, hemv), Form::device, [](auto hemv, Hemv& p) {
    return hemv(p.uplo, p.n, one, p.A.data(), p.A.ld(), p.x.data(), 1, one, p.y.data(), 1, p.queue);
  });
  const auto triangular = [](auto routine, Trmv& p) {
    return routine(p.uplo, p.op, p.diag, p.n, p.A.data(), p.A.ld(), p.y.data(), 1, p.queue);
  };
  testers.add<Trmv, Power::multiply>(MAGMA(trmv), Form::device, triangular);
  testers.add<Dominant<Trmv>, Power::solve>(MAGMA(trsv), Form::device, triangular);
}

void add_level_3(Testers& testers) {
  const auto multiply = [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.m, p.m, p.k, one, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), one,
                p.C.data(), p.C.ld(), p.queue);
  };
  testers.add<Gemm>(MAGMA(gemm), Form::device, multiply);
  testers.add<Gemm>(MAGMABLAS(gemm), Form::device, multiply);
  testers.add<Hemm>(ROUTINES(magma_, symm, hemm), Form::device, [](auto hemm, Hemm& p) {
    return hemm(p.side, p.uplo, p.m, p.n, one, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), one,
                p.C.data(), p.C.ld(), p.queue);
  });

  const auto update = [](auto herk, RankUpdate& p) {
    return herk(p.uplo, p.op, p.m, p.k, one, p.A.data(), p.A.ld(), one, p.C.data(), p.C.ld(),
                p.queue);
  };
  testers.add<RankUpdate, Op::transpose, 1>(MAGMA(syrk), Form::device, update);
  testers.add<RankUpdate, Op::adjoint, 1>(COMPLEX(magma_, herk), Form::device, update);
  testers.add<RankUpdate, Op::adjoint, 2>(
      ROUTINES(magma_, syr2k, her2k), Form::device, [](auto her2k, RankUpdate& p) {
        return her2k(p.uplo, p.op, p.m, p.k, one, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), one,
                     p.C.data(), p.C.ld(), p.queue);
      });

  const auto triangular = [](auto routine, Triangular& p) {
    return routine(p.side, p.uplo, p.op, p.diag, p.m, p.n, one, p.A.data(), p.A.ld(), p.B.data(),
                   p.B.ld(), p.queue);
  };
  testers.add<Triangular, Power::multiply>(MAGMA(trmm), Form::device, triangular);
  testers.add<Triangular, Power::solve>(MAGMA(trsm), Form::device, triangular);
  testers.add<Triangular, Power::solve>(MAGMA(trsm_m), Form::host, [](auto trsm, Triangular& p) {
    return trsm(1, p.side, p.uplo, p.op, p.diag, p.m, p.n, one, p.A.data(), p.A.ld(), p.B.data(),
                p.B.ld());
  });
}

}  // namespace

void add_blas(Testers& testers) {
  add_batched(testers);
  add_variable(testers);
  add_level_2(testers);
  add_level_3(testers);
}

}  // namespace tephra::testing
