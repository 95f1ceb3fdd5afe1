// Eigenvalues of one Hermitian matrix, and of a definite pair.
#include "testing/programs/spectra.hpp"

namespace tephra::testing {

FORTRAN(syevd, heevd)
FORTRAN(sygvd, hegvd)

namespace spectra {
namespace {

/// A routine with a range gets the lower half of the spectrum. Its rivals find all of it.
enum class Range : char { all, half };

struct Standard : Spectral {
  Standard(const Request& request, Range range)
      : Spectral(request), wanted(range == Range::all ? n : (n + 1) / 2) {
    A.access = {uplo, vectors ? Uplo::full : uplo};
  }

  [[nodiscard]] double work(Index /*b*/) const override {
    return flops_of((2.0 / 3 * n + (vectors ? wanted : 0)) * n * n);
  }

  [[nodiscard]] Measures measures() const override {
    const auto [residual, orthogonality] = bounds(n, n);
    return {{"values", residual}, {"residual", residual}, {"orthogonality", orthogonality}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    return errors_in(hermitian(uplo, A.initial(b)), found_vectors());
  }

  void on_cpu(Index b) const override {
    by_lapack(fortran::heevd, letter(), uplo, n, A.result(b).data, A.ld());
  }

  void by_vendor(Offers& offers) const override {
    vendor::SpectralRivals(offers, type).heevd(vectors, uplo, on_device(A), w.device(0));
  }

  [[nodiscard]] Letter letter() const { return vectors ? Letter::vectors : Letter::none; }
  [[nodiscard]] AnyMatrix found_vectors() const {
    return A.result(0).sub(0, 0, n, vectors ? wanted : 0);
  }

  [[nodiscard]] Errors errors_in(AnyMatrix H, AnyMatrix Z) const {
    const AnyMatrix values = w.result(0).sub(0, 0, wanted, 1);
    const double apart = mout == wanted ? distance(values, eigenvalues_of(H)) : not_a_number;
    return {ratio(apart, norm(H)), residual(H, Z, Z, values), orthogonality(Z)};
  }

  template <class... Values>
  void by_lapack(const fortran::Family& routine, Values... values) const {
    workspace([&](Address work, Info lwork, Address rwork, Info lrwork, auto... iwork) {
      const auto call = [&](auto... rest) {
        return routine.with_info(type, values..., w.result(0).data, work, lwork, rest...);
      };
      return is_real(type) ? call(iwork...) : call(rwork, lrwork, iwork...);
    });
  }

  const Uplo uplo = ask_uplo();
  const magma_vec_t job = job_for(vectors);
  const Operand& A = input(Shape::square);
  const Info n = A.rows();
  const Operand& w = reals("w", n);
  const Info wanted;
  Info mout = wanted;
};

struct Generalized : Standard {
  static constexpr Domain domain{Matrices::any, Scales::moderate};

  using Standard::Standard;

  [[nodiscard]] Errors errors(Index b) const override {
    const Reduction reduction(itype, hermitian(uplo, A.initial(b)), hermitian(uplo, B.initial(b)));
    return errors_in(reduction.matrix, reduction.vectors(found_vectors()));
  }

  void on_cpu(Index b) const override {
    by_lapack(fortran::hegvd, itype, letter(), uplo, n, A.result(b).data, A.ld(), B.result(b).data,
              B.ld());
  }

  void by_vendor(Offers& offers) const override {
    vendor::SpectralRivals(offers, type)
        .hegvd(itype, vectors, uplo, on_device(A), on_device(B), w.device(0));
  }

  const int itype = ask_itype();
  const Operand& B = within(
      uplo,
      generated("b", n, n, {.kind = MatrixKind::poev, .spectrum = Spectrum::geo, .cond = 10}));
};

/// Adds a family's real and complex members. `Call` is (routine, Kind&), and calls the routine with
/// the arguments that come before the workspace.
template <class Kind, Range Which, class Reals, class Complexes, class Call>
void add(Testers& testers, const Reals& real, const Complexes& complex, Form form, Call /*call*/) {
  testers.add<Kind, Which>(real, form, [](auto routine, Kind& p) {
    return p.workspace([&](Address work, Info lwork, Address, Info, auto... iwork) {
      return Call{}([&](auto... head) { return routine(head..., work, lwork, iwork..., p.info()); },
                    p);
    });
  });
  testers.add<Kind, Which>(complex, form, [](auto routine, Kind& p) {
    return p.workspace([&](auto... work) {
      return Call{}([&](auto... head) { return routine(head..., work..., p.info()); }, p);
    });
  });
}

#define BOTH(name) testers, REAL(magma_, sy##name), COMPLEX(magma_, he##name)

/// A device routine's copy of the matrix on the host.
Address host_copy(Standard& p) {
  return p.scratch(Space::host, Index{p.n} * p.n);
}

void add_standard(Testers& testers) {
  add<Standard, Range::all>(BOTH(evd), Form::host, [](auto evd, Standard& p) {
    return evd(p.job, p.uplo, p.n, p.A.data(), p.A.ld(), p.w.data());
  });
  add<Standard, Range::all>(BOTH(evd_m), Form::host, [](auto evd, Standard& p) {
    return evd(1, p.job, p.uplo, p.n, p.A.data(), p.A.ld(), p.w.data());
  });
  add<Standard, Range::all>(BOTH(evd_gpu), Form::device, [](auto evd, Standard& p) {
    return evd(p.job, p.uplo, p.n, p.A.data(), p.A.ld(), p.w.data(), host_copy(p),
               greater<Info>(p.n, 1));
  });
  const auto in_range = [](auto evdx, Standard& p) {
    return evdx(p.job, MagmaRangeI, p.uplo, p.n, p.A.data(), p.A.ld(), zero, zero, 1, p.wanted,
                &p.mout, p.w.data());
  };
  add<Standard, Range::half>(BOTH(evdx), Form::host, in_range);
  add<Standard, Range::half>(BOTH(evdx_2stage), Form::host, in_range);
  add<Standard, Range::half>(BOTH(evdx_gpu), Form::device, [](auto evdx, Standard& p) {
    return evdx(p.job, MagmaRangeI, p.uplo, p.n, p.A.data(), p.A.ld(), zero, zero, 1, p.wanted,
                &p.mout, p.w.data(), host_copy(p), greater<Info>(p.n, 1));
  });
}

void add_generalized(Testers& testers) {
  add<Generalized, Range::all>(BOTH(gvd), Form::host, [](auto gvd, Generalized& p) {
    return gvd(p.itype, p.job, p.uplo, p.n, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(), p.w.data());
  });
  add<Generalized, Range::all>(BOTH(gvd_m), Form::host, [](auto gvd, Generalized& p) {
    return gvd(1, p.itype, p.job, p.uplo, p.n, p.A.data(), p.A.ld(), p.B.data(), p.B.ld(),
               p.w.data());
  });
  const auto in_range = [](auto gvdx, Generalized& p) {
    return gvdx(p.itype, p.job, MagmaRangeI, p.uplo, p.n, p.A.data(), p.A.ld(), p.B.data(),
                p.B.ld(), zero, zero, 1, p.wanted, &p.mout, p.w.data());
  };
  add<Generalized, Range::half>(BOTH(gvdx), Form::host, in_range);
  add<Generalized, Range::half>(BOTH(gvdx_2stage), Form::host, in_range);
}

}  // namespace
}  // namespace spectra

void add_hermitian(Testers& testers) {
  spectra::add_standard(testers);
  spectra::add_generalized(testers);
}

}  // namespace tephra::testing
