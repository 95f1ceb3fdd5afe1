// Products of general and Hermitian matrices, judged by the CPU's BLAS.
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

namespace {

/// A target becomes alpha times a product, plus beta times itself.
struct Update : Compared {
  using Compared::Compared;

  /// Sets that part of C as the target, for a product of these factors with `length` terms in each
  /// element.
  void update(const Operand& C, Uplo part, const Operand& X, const Operand& Y, Info length) {
    target = &within(part, C);
    counted = part;
    factors = {&X, &Y};
    terms_each = length;
    bound = tolerance() * std::sqrt(greater(greater(X.rows(), X.cols()), length));
    // gemv does not even clear a vector that it has nothing to add to.
    if (beta == zero && length > 0) {
      C.access.reads = std::nullopt;
    }
  }

  /// The product's terms are taken to have random signs.
  [[nodiscard]] double terms(Index b) const override {
    const auto size = [b](const Operand* X) {
      return norm(triangle(*X->access.reads, X->initial(b)));
    };
    const double product =
        size(factors[0]) * size(factors[1]) / std::sqrt(greater<Info>(terms_each, 1));
    return std::sqrt(abs2(alpha)) * product +
           (beta == zero ? 0 : std::sqrt(abs2(beta)) * size(target));
  }

  const Value alpha = ask_alpha();
  const Value beta = ask_beta();
  std::array<const Operand*, 2> factors{};
  Info terms_each = 0;
};

/// The product is with op(A), where A is the input.
struct Product : Update {
  /// `only` is what both -T and -C mean, if the routine does not have both.
  explicit Product(const Request& request, Op only = Op::none)
      : Update(request), op(ask_op(only)) {}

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
  const Operand& A = read_only(input());
  const Info m = op == Op::none ? A.rows() : A.cols();
  const Info k = op == Op::none ? A.cols() : A.rows();
};

/// op(A) op(B). By default C is square, and B is transposed just where the sizes vary.
struct Gemm : Product {
  explicit Gemm(const Request& request) : Product(request) { update(C, Uplo::full, A, B, k); }

  void compute(Index b, AnyMatrix c) const override {
    fortran::gemm(type, op, op_b, c.rows, c.cols, inner(b), alpha, A.initial(b).data, A.ld(),
                  B.initial(b).data, B.ld(), beta, c.data, c.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (form == Form::batch) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemmBatched)(blas, op, op_b, m, n, k, alpha, A.pointers(), A.ld(), B.pointers(),
                            B.ld(), beta, C.pointers(), C.ld(), count);
      });
    } else if (form == Form::strided) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemmStridedBatched)(blas, op, op_b, m, n, k, alpha, A.device(0), A.ld(), A.stride(),
                                   B.device(0), B.ld(), B.stride(), beta, C.device(0), C.ld(),
                                   C.stride(), count);
      });
    } else {
      offers.cublas_loop([this](Blas blas, Index b) {
        CUBLAS(gemm)(blas, op, op_b, outer(b), C.initial(b).cols, inner(b), alpha, A.device(b),
                     A.ld(), B.device(b), B.ld(), beta, C.device(b), C.ld());
      });
    }
  }

  const Op op_b = ask_op_b(form == Form::variable ? Op::transpose : Op::none);
  const Info n = ask_nrhs(m);
  const Operand& B = read_only(op_b == Op::none ? generated("b", k, n) : generated("b", n, k));
  const Operand& C = generated("c", m, n);
};

/// op(A) x.
struct Gemv : Product {
  explicit Gemv(const Request& request) : Product(request) { update(y, Uplo::full, A, x, k); }

  void compute(Index b, AnyMatrix result) const override {
    const AnyMatrix a = A.initial(b);
    fortran::gemv(type, op, a.rows, a.cols, alpha, a.data, a.ld, x.initial(b).data, 1, beta,
                  result.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    if (form == Form::batch) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemvBatched)(blas, op, A.rows(), A.cols(), alpha, A.pointers(), A.ld(), x.pointers(),
                            1, beta, y.pointers(), 1, count);
      });
    } else if (form == Form::strided) {
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemvStridedBatched)(blas, op, A.rows(), A.cols(), alpha, A.device(0), A.ld(),
                                   A.stride(), x.device(0), 1, x.stride(), beta, y.device(0), 1,
                                   y.stride(), count);
      });
    } else {
      offers.cublas_loop([this](Blas blas, Index b) {
        const AnyMatrix a = A.initial(b);
        CUBLAS(gemv)(blas, op, a.rows, a.cols, alpha, A.device(b), a.ld, x.device(b), 1, beta,
                     y.device(b), 1);
      });
    }
  }

  const Operand& x = read_only(generated("x", k, 1));
  const Operand& y = generated("y", m, 1);
};

/// A triangle of op(A) op(A)', or of op(A) op(B)' + op(B) op(A)', where ' is `flip`.
struct RankUpdate : Product {
  static constexpr Domain domain{Matrices::any, Scales::none};

  RankUpdate(const Request& request, Op symmetry, int terms)
      : Product(request, symmetry), flip(symmetry), two(terms == 2) {
    update(C, uplo, A, B, k);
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
      (herm ? fortran::her2k : fortran::syr2k)(type, uplo, op, c.rows, inner(b), alpha,
                                               A.initial(b).data, A.ld(), B.initial(b).data, B.ld(),
                                               beta, c.data, c.ld);
    } else {
      (herm ? fortran::herk : fortran::syrk)(type, uplo, op, c.rows, inner(b), alpha,
                                             A.initial(b).data, A.ld(), beta, c.data, c.ld);
    }
  }

  void by_vendor(Offers& offers) const override {
    if (form == Form::batch) {
      // There is no batched routine. gemm computes both triangles.
      offers.cublas([this](Blas blas, int* /*statuses*/) {
        CUBLAS(gemmBatched)(blas, op, op == Op::none ? flip : Op::none, m, m, k, alpha,
                            A.pointers(), A.ld(), A.pointers(), A.ld(), beta, C.pointers(), C.ld(),
                            count);
      });
      return;
    }
    offers.cublas_loop([this](Blas blas, Index b) {
      const auto of_one = [&](auto update) {
        update(blas, uplo, op, outer(b), inner(b), alpha, A.device(b), A.ld(), beta, C.device(b),
               C.ld());
      };
      const auto of_two = [&](auto update) {
        update(blas, uplo, op, outer(b), inner(b), alpha, A.device(b), A.ld(), B.device(b), B.ld(),
               beta, C.device(b), C.ld());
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
  const Operand& B = two ? read_only(generated("b", A.rows(), A.cols())) : A;
  const Operand& C = generated("c", m, m);
};

/// A B or B A, where B is the input and A is Hermitian.
struct Hemm : Update {
  explicit Hemm(const Request& request) : Update(request) { update(C, Uplo::full, A, B, order); }

  [[nodiscard]] double work(Index /*b*/) const override { return flops_of(1.0 * m * n * order); }

  void compute(Index b, AnyMatrix c) const override {
    fortran::hemm(type, side, uplo, m, n, alpha, A.initial(b).data, A.ld(), B.initial(b).data,
                  B.ld(), beta, c.data, c.ld);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      CUBLAS_AS(symm, hemm)(blas, side, uplo, m, n, alpha, A.device(b), A.ld(), B.device(b), B.ld(),
                            beta, C.device(b), C.ld());
    });
  }

  const Side side = ask_side();
  const Uplo uplo = ask_uplo();
  const Operand& B = read_only(input());
  const Info m = B.rows();
  const Info n = B.cols();
  const Info order = side == Side::left ? m : n;
  const Operand& A = read_only(generated("a", order, order), uplo);
  const Operand& C = generated("c", m, n);
};

/// A x, where A is Hermitian.
struct Hemv : Update {
  explicit Hemv(const Request& request) : Update(request) { update(y, Uplo::full, A, x, n); }

  [[nodiscard]] double work(Index /*b*/) const override { return flops_of(1.0 * n * n); }

  void compute(Index b, AnyMatrix result) const override {
    fortran::hemv(type, uplo, n, alpha, A.initial(b).data, A.ld(), x.initial(b).data, 1, beta,
                  result.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      CUBLAS_AS(symv, hemv)(blas, uplo, n, alpha, A.device(b), A.ld(), x.device(b), 1, beta,
                            y.device(b), 1);
    });
  }

  const Uplo uplo = ask_uplo();
  const Operand& A = read_only(input(Shape::square), uplo);
  const Info n = A.rows();
  const Operand& y = generated("y", n, 1);
  const Operand& x = read_only(generated("x", n, 1));
};

/// The interface has strides of 32 bits.
Info stride(const Operand& operand) {
  return narrow<Info>(operand.stride());
}

void add_batched(Testers& testers) {
  const auto multiply = [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.m, p.n, p.k, p.alpha, p.A.pointers(), p.A.ld(), p.B.pointers(),
                p.B.ld(), p.beta, p.C.pointers(), p.C.ld(), p.count, p.queue);
  };
  testers.add<Gemm>(MAGMABLAS(gemm_batched), Form::batch, multiply);
  testers.add<Gemm>(MAGMA(gemm_batched), Form::batch, multiply);
  testers.add<Gemm>(MAGMABLAS(gemm_batched_strided), Form::strided, [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.m, p.n, p.k, p.alpha, p.A.data(), p.A.ld(), stride(p.A), p.B.data(),
                p.B.ld(), stride(p.B), p.beta, p.C.data(), p.C.ld(), stride(p.C), p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_batched), Form::batch, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.A.rows(), p.A.cols(), p.alpha, p.A.pointers(), p.A.ld(), p.x.pointers(), 1,
                p.beta, p.y.pointers(), 1, p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_batched_strided), Form::strided, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.A.rows(), p.A.cols(), p.alpha, p.A.data(), p.A.ld(), stride(p.A),
                p.x.data(), 1, stride(p.x), p.beta, p.y.data(), 1, stride(p.y), p.count, p.queue);
  });

  const auto update = [](auto herk, RankUpdate& p) {
    return herk(p.uplo, p.op, p.m, p.k, p.alpha, p.A.pointers(), p.A.ld(), p.beta, p.C.pointers(),
                p.C.ld(), p.count, p.queue);
  };
  testers.add<RankUpdate, Op::transpose, 1>(MAGMABLAS(syrk_batched), Form::batch, update);
  testers.add<RankUpdate, Op::adjoint, 1>(COMPLEX(magmablas_, herk_batched), Form::batch, update);
}

void add_variable(Testers& testers) {
  testers.add<Gemm>(MAGMABLAS(gemm_vbatched), Form::variable, [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.sizes(p.m), p.sizes(p.n), p.sizes(p.k), p.alpha, p.A.pointers(),
                p.A.lds(), p.B.pointers(), p.B.lds(), p.beta, p.C.pointers(), p.C.lds(), p.count,
                p.queue);
  });
  testers.add<Gemm>(MAGMABLAS(gemm_vbatched_max_nocheck), Form::variable, [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.sizes(p.m), p.sizes(p.n), p.sizes(p.k), p.alpha, p.A.pointers(),
                p.A.lds(), p.B.pointers(), p.B.lds(), p.beta, p.C.pointers(), p.C.lds(), p.m, p.n,
                p.k, p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_vbatched), Form::variable, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.sizes(p.A.rows()), p.sizes(p.A.cols()), p.alpha, p.A.pointers(), p.A.lds(),
                p.x.pointers(), p.all(1), p.beta, p.y.pointers(), p.all(1), p.count, p.queue);
  });
  testers.add<Gemv>(MAGMABLAS(gemv_vbatched_max_nocheck), Form::variable, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.sizes(p.A.rows()), p.sizes(p.A.cols()), p.alpha, p.A.pointers(), p.A.lds(),
                p.x.pointers(), p.all(1), p.beta, p.y.pointers(), p.all(1), p.count, p.A.rows(),
                p.A.cols(), p.queue);
  });

  testers.add<RankUpdate, Op::adjoint, 1>(
      ROUTINES(magmablas_, syrk_vbatched, herk_vbatched), Form::variable,
      [](auto herk, RankUpdate& p) {
        return herk(p.uplo, p.op, p.sizes(p.m), p.sizes(p.k), p.alpha, p.A.pointers(), p.A.lds(),
                    p.beta, p.C.pointers(), p.C.lds(), p.count, p.queue);
      });
  const auto update = [](auto her2k, RankUpdate& p) {
    return her2k(p.uplo, p.op, p.sizes(p.m), p.sizes(p.k), p.alpha, p.A.pointers(), p.A.lds(),
                 p.B.pointers(), p.B.lds(), p.beta, p.C.pointers(), p.C.lds(), p.count, p.queue);
  };
  testers.add<RankUpdate, Op::transpose, 2>(MAGMABLAS(syr2k_vbatched), Form::variable, update);
  testers.add<RankUpdate, Op::adjoint, 2>(COMPLEX(magmablas_, her2k_vbatched), Form::variable,
                                          update);
}

void add_level_2(Testers& testers) {
  testers.add<Gemv>(MAGMA(gemv), Form::device, [](auto gemv, Gemv& p) {
    return gemv(p.op, p.A.rows(), p.A.cols(), p.alpha, p.A.data(), p.A.ld(), p.x.data(), 1, p.beta,
                p.y.data(), 1, p.queue);
  });
  testers.add<Hemv>(ROUTINES(magma_, symv, hemv), Form::device, [](auto hemv, Hemv& p) {
    return hemv(p.uplo, p.n, p.alpha, p.A.data(), p.A.ld(), p.x.data(), 1, p.beta, p.y.data(), 1,
                p.queue);
  });
}

void add_level_3(Testers& testers) {
  const auto multiply = [](auto gemm, Gemm& p) {
    return gemm(p.op, p.op_b, p.m, p.n, p.k, p.alpha, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(),
                p.beta, p.C.data(), p.C.ld(), p.queue);
  };
  testers.add<Gemm>(MAGMA(gemm), Form::device, multiply);
  testers.add<Gemm>(MAGMABLAS(gemm), Form::device, multiply);
  testers.add<Hemm>(ROUTINES(magma_, symm, hemm), Form::device, [](auto hemm, Hemm& p) {
    return hemm(p.side, p.uplo, p.m, p.n, p.alpha, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(),
                p.beta, p.C.data(), p.C.ld(), p.queue);
  });

  const auto update = [](auto herk, RankUpdate& p) {
    return herk(p.uplo, p.op, p.m, p.k, p.alpha, p.A.data(), p.A.ld(), p.beta, p.C.data(), p.C.ld(),
                p.queue);
  };
  testers.add<RankUpdate, Op::transpose, 1>(MAGMA(syrk), Form::device, update);
  testers.add<RankUpdate, Op::adjoint, 1>(COMPLEX(magma_, herk), Form::device, update);
  testers.add<RankUpdate, Op::adjoint, 2>(
      ROUTINES(magma_, syr2k, her2k), Form::device, [](auto her2k, RankUpdate& p) {
        return her2k(p.uplo, p.op, p.m, p.k, p.alpha, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(),
                     p.beta, p.C.data(), p.C.ld(), p.queue);
      });
}

}  // namespace

void add_products(Testers& testers) {
  add_batched(testers);
  add_variable(testers);
  add_level_2(testers);
  add_level_3(testers);
}

}  // namespace tephra::testing
