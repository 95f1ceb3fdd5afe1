// Copies, sums and other work on vectors and matrices that touches each element once.
#include "testing/frame/random.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

FORTRAN(lacpy, lacpy)
FORTRAN(laset, laset)
FORTRAN(lascl, lascl)
FORTRAN(axpy, axpy)
FORTRAN(copy, copy)
FORTRAN(scal, scal)
FORTRAN(swap, swap)
FORTRAN_NAMES(convert, slag2d, dlag2s, clag2z, zlag2c)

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

  /// Sends that part of the result to B instead, which is then all that changes.
  void write_to(const Operand& B) {
    target = &within(part, B);
    read_only(A, part);
  }

  /// C = a op(A) + c C by geam, for each matrix.
  void offer_geam(Offers& offers, Value a, Op op, Value c, const Operand& C) const {
    offers.cublas_loop([=, this, &C](Blas blas, Index b) {
      CUBLAS(geam)(blas, op, Op::none, C.rows(), C.cols(), a, A.device(b), A.ld(), c, C.device(b),
                   C.ld(), C.device(b), C.ld());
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
    part = ask_part();
    write_to(B);
    counted = part;
  }

  void compute(Index b, AnyMatrix result) const override {
    fortran::lacpy(type, part, m, n, A.initial(b).data, A.ld(), result.data, result.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (part == Uplo::full) {
      offer_geam(offers, one, Op::none, zero, B);
    }
  }

  const Operand& B = generated("b", m, n);
};

struct Laset : Elementwise {
  explicit Laset(const Request& request) : Elementwise(request, Shape::any, 0) {
    counted = part = ask_part();
    A.access = {std::nullopt, part};
  }

  void compute(Index /*b*/, AnyMatrix result) const override {
    fortran::laset(type, part, m, n, alpha, beta, result.data, result.ld);
  }
};

/// A square matrix is transposed in place. LAPACK has no such routine, so the CPU runs a plain
/// loop.
struct Transpose : Elementwise {
  Transpose(const Request& request, Op flip, Shape shape = Shape::any)
      : Elementwise(request, shape, 1),
        op(flip),
        B(shape == Shape::square ? A : generated("b", n, m)) {
    if (&B != &A) {
      write_to(B);
    }
  }

  void compute(Index b, AnyMatrix result) const override { transpose(op, A.initial(b), result); }

  void by_vendor(Offers& offers) const override {
    if (&B != &A) {
      offer_geam(offers, one, op, zero, B);
    }
  }

  const Op op;
  const Operand& B;
};

/// The CPU runs a plain loop.
struct Symmetrize : Elementwise {
  explicit Symmetrize(const Request& request) : Elementwise(request, Shape::square, 1) {
    part = ask_uplo();
    A.access.reads = part;
  }

  void compute(Index /*b*/, AnyMatrix result) const override { symmetrize(part, result); }
};

/// A *= to / from.
struct Lascl : Elementwise {
  explicit Lascl(const Request& request) : Elementwise(request, Shape::any, 1) {
    counted = part = ask_part();
    within(part, A);
    bound = tolerance();
  }

  void compute(Index /*b*/, AnyMatrix result) const override {
    fortran::lascl.with_info(type, part, 0, 0, from, to, m, n, result.data, result.ld);
  }

  void by_vendor(Offers& offers) const override {
    if (part == Uplo::full) {
      offer_geam(offers, to / from.re, Op::none, zero, A);
    }
  }

  static constexpr Value from = 3;
  static constexpr Value to = 2;
};

/// B += alpha A, of matrices or of vectors.
struct Add : Elementwise {
  Add(const Request& request, Shape shape)
      : Elementwise(request, shape, 2), vectors(shape == Shape::column) {
    write_to(B);
    bound = tolerance();
  }

  [[nodiscard]] double terms(Index b) const override { return norm(B.initial(b)); }

  void compute(Index b, AnyMatrix result) const override {
    for (Index j = 0; j < n; ++j) {
      fortran::axpy(type, m, alpha, A.initial(b).column(j), 1, result.column(j), 1);
    }
  }

  void by_vendor(Offers& offers) const override {
    if (!vectors) {
      offer_geam(offers, alpha, Op::none, one, B);
      return;
    }
    offers.cublas_loop([this](Blas blas, Index b) {
      CUBLAS(axpy)(blas, m, alpha, A.device(b), 1, B.device(b), 1);
    });
  }

  const bool vectors;
  const Operand& B = generated("b", m, n);
};

/// From the tester's precision to the other.
struct Convert : Elementwise {
  static constexpr Domain domain{Matrices::any, Scales::none};

  explicit Convert(const Request& request) : Elementwise(request, Shape::any, 1) { write_to(B); }

  [[nodiscard]] double work(Index /*b*/) const override {
    return 1.0 * m * n * (size_of(type) + size_of(other));
  }

  void compute(Index b, AnyMatrix result) const override {
    fortran::convert.with_info(type, m, n, A.initial(b).data, A.ld(), result.data, result.ld);
  }

  const Type other = is_single(type) ? double_of(type) : single_of(type);
  const Operand& B = output("b", m, n, other);
};

/// The input is the transpose, so each of its columns changes places with a later one.
struct Laswp : Elementwise {
  explicit Laswp(const Request& request) : Elementwise(request, Shape::any, 1) {
    Random random(request.seed);
    fill(read_only(pivots.operand).initial(0),
         [&](Index j, Index) { return static_cast<double>(1 + j + random.below(n - j)); });
  }

  [[nodiscard]] double work(Index b) const override { return 2 * Elementwise::work(b); }

  void compute(Index b, AnyMatrix result) const override {
    for (Index j = 0; j < n; ++j) {
      if (const Index other = pivots.initial(b)[j] - 1; other != j) {
        fortran::swap(type, m, result.column(j), 1, result.column(other), 1);
      }
    }
  }

  const Integers pivots = integers("ipiv", n);
};

struct Scal : Elementwise {
  explicit Scal(const Request& request) : Elementwise(request, Shape::column, 1) {
    bound = tolerance();
  }

  void compute(Index /*b*/, AnyMatrix x) const override {
    fortran::scal(type, m, alpha, x.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop(
        [this](Blas blas, Index b) { CUBLAS(scal)(blas, m, alpha, A.device(b), 1); });
  }
};

/// y = x, where x is the input.
struct Copy : Elementwise {
  explicit Copy(const Request& request) : Elementwise(request, Shape::column, 1) { write_to(y); }

  void compute(Index b, AnyMatrix result) const override {
    fortran::copy(type, m, A.initial(b).data, 1, result.data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop(
        [this](Blas blas, Index b) { CUBLAS(copy)(blas, m, A.device(b), 1, y.device(b), 1); });
  }

  const Operand& y = generated("y", m, 1);
};

/// A copy each way.
struct Swap : Copy {
  explicit Swap(const Request& request) : Copy(request) { A.access = {}; }

  [[nodiscard]] double work(Index b) const override { return 2 * Copy::work(b); }

  [[nodiscard]] Errors errors(Index b) const override {
    return {Copy::errors(b).front() +
            ratio(distance(A.result(b), y.initial(b)), norm(y.initial(b)))};
  }

  void on_cpu(Index b) const override {
    fortran::swap(type, m, A.result(b).data, 1, y.result(b).data, 1);
  }

  void by_vendor(Offers& offers) const override {
    offers.cublas_loop(
        [this](Blas blas, Index b) { CUBLAS(swap)(blas, m, A.device(b), 1, y.device(b), 1); });
  }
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

void add_matrices(Testers& testers) {
  testers.add<Lacpy>(MAGMABLAS(lacpy), Form::device, [](auto lacpy, Lacpy& p) {
    return lacpy(p.part, p.m, p.n, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.queue);
  });
  testers.add<Laset>(MAGMABLAS(laset), Form::device, [](auto laset, Laset& p) {
    return laset(p.part, p.m, p.n, alpha, beta, p.A.data(), p.A.ld(), p.queue);
  });
  testers.add<Lascl>(MAGMABLAS(lascl), Form::device, [](auto lascl, Lascl& p) {
    return lascl(p.part, 0, 0, Lascl::from, Lascl::to, p.m, p.n, p.A.data(), p.A.ld(), p.queue,
                 p.info());
  });
  testers.add<Add, Shape::any>(MAGMABLAS(geadd), Form::device, [](auto geadd, Add& p) {
    return geadd(p.m, p.n, alpha, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.queue);
  });
  testers.add<Laswp>(MAGMABLAS(laswp), Form::device, [](auto laswp, Laswp& p) {
    return laswp(p.m, p.A.data(), p.A.ld(), 1, p.n, p.pivots.data(), 1, p.queue);
  });

  const auto flip = [](auto transpose, Transpose& p) {
    return transpose(p.m, p.n, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.queue);
  };
  testers.add<Transpose, Op::transpose>(MAGMABLAS(transpose), Form::device, flip);
  testers.add<Transpose, Op::adjoint>(COMPLEX(magmablas_, transpose_conj), Form::device, flip);
  testers.add<Transpose, Op::transpose, Shape::square>(
      MAGMABLAS(transpose_inplace), Form::device,
      [](auto transpose, Transpose& p) { return transpose(p.n, p.A.data(), p.A.ld(), p.queue); });
  testers.add<Symmetrize>(MAGMABLAS(symmetrize), Form::device, [](auto mirror, Symmetrize& p) {
    return mirror(p.part, p.n, p.A.data(), p.A.ld(), p.queue);
  });
  testers.add<Convert>(
      FAMILY(magmablas_slag2d, magmablas_dlag2s, magmablas_clag2z, magmablas_zlag2c), Form::device,
      [](auto convert, Convert& p) {
        return convert(p.m, p.n, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.queue, p.info());
      });
}

void add_vectors(Testers& testers) {
  testers.add<Add, Shape::column>(MAGMA(axpy), Form::device, [](auto axpy, Add& p) {
    return axpy(p.m, alpha, p.A.data(), 1, p.B.data(), 1, p.queue);
  });
  testers.add<Scal>(MAGMA(scal), Form::device,
                    [](auto scal, Scal& p) { return scal(p.m, alpha, p.A.data(), 1, p.queue); });
  const auto on_both = [](auto routine, Copy& p) {
    return routine(p.m, p.A.data(), 1, p.y.data(), 1, p.queue);
  };
  testers.add<Copy>(MAGMA(copy), Form::device, on_both);
  testers.add<Swap>(MAGMA(swap), Form::device, on_both);
}

}  // namespace

void add_elementwise(Testers& testers) {
  add_batched(testers);
  add_matrices(testers);
  add_vectors(testers);
}

}  // namespace tephra::testing
