// Routines that return a number: products and norms of vectors, and norms of matrices.
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(gemv, gemv)
FORTRAN(lange, lange)
FORTRAN(lansy, lanhe)
FORTRAN_NAMES(nrm2, snrm2, dnrm2, scnrm2, dznrm2)
FORTRAN_NAMES(iamax, isamax, idamax, icamax, izamax)

namespace {

double modulus(Value a) {
  return std::hypot(a.re, a.im);
}

/// The answer is judged by a plain loop in double precision. The CPU's is only timed, since
/// Fortran's compilers differ in how a function returns it.
struct Reduction : Problem {
  Reduction(const Request& request, Shape shape) : Problem(request), A(read_only(input(shape))) {}

  [[nodiscard]] const char* rate() const override { return "gbytes"; }
  [[nodiscard]] double work(Index /*b*/) const override { return 1.0 * m * n * size_of(type); }

  [[nodiscard]] Measures measures() const override {
    return {{"difference", tolerance() * std::sqrt(greater(m, n))}};
  }

  /// Keeps what a routine has returned, and gives the status of success.
  [[nodiscard]] int keep(Value returned) const {
    answer.set(0, 0, returned);
    return MAGMA_SUCCESS;
  }

  [[nodiscard]] Errors against(Value expected, double size) const {
    return {ratio(modulus(answer(0, 0) - expected), size)};
  }

  const Operand& A;
  const Info m = A.rows();
  const Info n = A.cols();
  const OwnedMatrix answer{type, 1, 1};
};

/// op(x) y, where x is the input.
struct Dot : Reduction {
  Dot(const Request& request, Op flip) : Reduction(request, Shape::column), op(flip) {}

  [[nodiscard]] double work(Index b) const override { return 2 * Reduction::work(b); }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix row = transposed(op, A.initial(b));
    Value sum = 0;
    for (Index i = 0; i < m; ++i) {
      sum += row(0, i) * y.initial(b)(i, 0);
    }
    // The size of a sum of terms with random signs, unless they do not cancel.
    const double typical = norm(row) * norm(y.initial(b)) / std::sqrt(m);
    return against(sum, greater(modulus(sum), typical));
  }

  void on_cpu(Index b) const override {
    fortran::gemv(type, op, m, 1, one, A.result(b).data, A.ld(), y.result(b).data, 1, zero,
                  answer.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      (op == Op::adjoint ? CUBLAS_AS(dot, dotc) : CUBLAS_AS(dot, dotu))(
          blas, m, A.device(b), 1, y.device(b), 1, answer.data);
    });
  }

  const Op op;
  const Operand& y = read_only(generated("y", m, 1));
};

struct Nrm2 : Reduction {
  explicit Nrm2(const Request& request) : Reduction(request, Shape::column) {}

  [[nodiscard]] Errors errors(Index b) const override {
    const double expected = norm(A.initial(b));
    return against(expected, expected);
  }

  void on_cpu(Index b) const override { fortran::nrm2(type, m, A.result(b).data, 1); }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      VENDOR(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(blas, m, A.device(b), 1,
                                                                   answer.data);
    });
  }
};

/// The error is what the element found lacks of the largest.
struct Iamax : Reduction {
  explicit Iamax(const Request& request) : Reduction(request, Shape::column) {}

  [[nodiscard]] Measures measures() const override { return {{"shortfall", epsilon_of(type)}}; }

  [[nodiscard]] Errors errors(Index b) const override {
    const auto size = [x = A.initial(b)](Index i) {
      return std::abs(x(i, 0).re) + std::abs(x(i, 0).im);
    };
    if (m == 0 || place < 1 || place > m) {
      return {m == 0 && place == 0 ? 0 : not_a_number};
    }
    double largest = 0;
    for (Index i = 0; i < m; ++i) {
      largest = greater(largest, size(i));
    }
    return {ratio(largest - size(place - 1), largest)};
  }

  void on_cpu(Index b) const override { fortran::iamax(type, m, A.result(b).data, 1); }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop([this](Blas blas, Index b) {
      VENDOR(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(blas, m, A.device(b), 1,
                                                                     &place);
    });
  }

  mutable int place = -1;
};

/// Of a general matrix, or of a square one that is Hermitian.
struct Lange : Reduction {
  Lange(const Request& request, Shape shape)
      : Reduction(request, shape), uplo(shape == Shape::square ? ask_uplo() : Uplo::full) {
    read_only(A, uplo);
  }

  [[nodiscard]] double work(Index b) const override {
    return Reduction::work(b) / (uplo == Uplo::full ? 1 : 2);
  }

  [[nodiscard]] Errors errors(Index b) const override {
    const OwnedMatrix whole =
        uplo == Uplo::full
            ? transposed(kind == Norm::infinity ? Op::transpose : Op::none, A.initial(b))
            : hermitian(uplo, A.initial(b));
    double largest = 0;
    for (Index j = 0; j < whole.cols; ++j) {
      double sum = 0;
      for (Index i = 0; i < whole.rows; ++i) {
        sum = (kind == Norm::max ? 0 : sum) + modulus(whole(i, j));
        largest = greater(largest, sum);
      }
    }
    const double expected = kind == Norm::frobenius ? norm(whole) : largest;
    return against(expected, expected);
  }

  void on_cpu(Index b) const override {
    const Address work = fortran::workspace(type, m).data;
    if (uplo == Uplo::full) {
      fortran::lange(type, kind, m, n, A.result(b).data, A.ld(), work);
    } else {
      fortran::lanhe(type, kind, uplo, n, A.result(b).data, A.ld(), work);
    }
  }

  const Uplo uplo;
  const Norm kind = ask_norm();
  const Info lwork = greater(m, n);
};

}  // namespace

void add_reductions(Testers& testers) {
  const auto product = [](auto dot, Dot& p) {
    return p.keep(dot(p.m, p.A.data(), 1, p.y.data(), 1, p.queue));
  };
  testers.add<Dot, Op::transpose>(ROUTINES(magma_, dot, dotu), Form::device, product);
  testers.add<Dot, Op::adjoint>(COMPLEX(magma_, dotc), Form::device, product);
  testers.add<AnyScale<Nrm2>>(
      FAMILY(magma_snrm2, magma_dnrm2, magma_scnrm2, magma_dznrm2), Form::device,
      [](auto nrm2, Nrm2& p) { return p.keep(nrm2(p.m, p.A.data(), 1, p.queue)); });
  testers.add<AnyScale<Iamax>>(ROUTINES(magma_i, amax, amax), Form::device,
                               [](auto iamax, Iamax& p) {
                                 p.place = iamax(p.m, p.A.data(), 1, p.queue);
                                 return MAGMA_SUCCESS;
                               });
  testers.add<Lange, Shape::any>(MAGMABLAS(lange), Form::device, [](auto lange, Lange& p) {
    return p.keep(lange(p.kind, p.m, p.n, p.A.data(), p.A.ld(), p.scratch(Space::device, p.lwork),
                        p.lwork, p.queue));
  });
  testers.add<Lange, Shape::square>(
      COMPLEX(magmablas_, lanhe), Form::device, [](auto lanhe, Lange& p) {
        return p.keep(lanhe(p.kind, p.uplo, p.n, p.A.data(), p.A.ld(),
                            p.scratch(Space::device, p.lwork), p.lwork, p.queue));
      });
}

}  // namespace tephra::testing
