// Copies, norms and other work that touches each element once. Its rate is in bytes.
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(lacpy, lacpy)
FORTRAN(laset, laset)

namespace {

/// Two values that differ in every type, and are exact in all.
constexpr Value alpha{0.75, -0.5};
constexpr Value beta{-1.25, 2};

/// Each element of the target is written, and `reads` elements are read for it. By default the
/// result must be exact.
struct Elementwise : Compared {
  Elementwise(const Request& request, Shape shape, int reads_each)
      : Compared(request), A(input(shape)), reads(reads_each) {
    target = &A;
  }

  [[nodiscard]] const char* rate() const override { return "gbytes"; }

  [[nodiscard]] double work(Index /*b*/) const override {
    const double k = lesser(m, n);
    const double beyond = part == Uplo::lower ? m : n;
    const double elements = part == Uplo::full ? 1.0 * m * n : k * (beyond - (k - 1) / 2);
    return (reads + 1) * elements * size_of(type);
  }

  /// C = op(A) by geam, for each matrix.
  void offer_geam(Offers& offers, Op op, const Operand& C) const {
    offers.cublas_loop([this, op, &C](Blas blas, Index b) {
      CUBLAS(geam)(blas, op, Op::none, C.rows(), C.cols(), one, A.device(b), A.ld(), zero,
                   C.device(b), C.ld(), C.device(b), C.ld());
    });
  }

  const Operand& A;
  const int reads;
  const Info m = A.rows();
  const Info n = A.cols();
  Uplo part = Uplo::full;
};

struct Lacpy : Elementwise {
  explicit Lacpy(const Request& request) : Elementwise(request, Shape::any, 1) {
    target = &B;
    part = ask_part();
  }

  void compute(Index b, AnyMatrix result) const override {
    fortran::lacpy(type, part, m, n, A.initial(b).data, A.ld(), result.data, result.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (part == Uplo::full) {
      offer_geam(offers, Op::none, B);
    }
  }

  const Operand& B = generated("b", m, n);
};

struct Laset : Elementwise {
  explicit Laset(const Request& request) : Elementwise(request, Shape::any, 0) {
    part = ask_part();
  }

  void compute(Index /*b*/, AnyMatrix result) const override {
    fortran::laset(type, part, m, n, alpha, beta, result.data, result.ld);
  }
};

/// LAPACK has none, so the CPU's time is that of a plain loop.
struct Transpose : Elementwise {
  Transpose(const Request& request, Op flip) : Elementwise(request, Shape::any, 1), op(flip) {
    target = &B;
  }

  void compute(Index b, AnyMatrix result) const override { transpose(op, A.initial(b), result); }
  void by_vendor(Offers& offers) const override { offer_geam(offers, op, B); }

  const Op op;
  const Operand& B = generated("b", n, m);
};

void add_batched(Testers& testers) {
  testers.add<Lacpy>(MAGMABLAS(lacpy_batched), Form::batch, [](auto lacpy, Lacpy& p) {
    return lacpy(p.part, p.m, p.n, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(), p.count,
                 p.queue);
  });
  testers.add<Laset>(MAGMABLAS(laset_batched), Form::batch, [](auto laset, Laset& p) {
    return laset(p.part, p.m, p.n, alpha, beta, p.A.pointers(), p.A.ld(), p.count, p.queue);
  });
  testers.add<Transpose, Op::transpose>(
      MAGMABLAS(transpose_batched), Form::batch, [](auto transpose, Transpose& p) {
        return transpose(p.m, p.n, p.A.pointers(), p.A.ld(), p.B.pointers(), p.B.ld(), p.count,
                         p.queue);
      });
}

}  // namespace

void add_helpers(Testers& testers) {
  add_batched(testers);
}

}  // namespace tephra::testing
