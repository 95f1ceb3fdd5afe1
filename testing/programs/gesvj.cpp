// The batched singular value decomposition.
#include "testing/frame/gesvj_check.hpp"
#include "testing/programs/spectra.hpp"

namespace tephra::testing {
namespace {

/// Without vectors, the residual is the distance from LAPACK's singular values.
struct Gesvj : spectra::Spectral {
  using Spectral::Spectral;

  /// Jacobi's own count depends on the matrix, so this is that of a QR followed by Golub and
  /// Reinsch's method, with both sets of vectors.
  [[nodiscard]] double work(Index /*b*/) const override {
    return flops_of((3.0 * greater(m, n) + 10.0 * k) * k * k);
  }

  [[nodiscard]] Measures measures() const override {
    const QrErrors most = bounds(m, n);
    return {{"residual", most.residual}, {"orthogonality", most.orthogonality}};
  }

  [[nodiscard]] ThinSvd result(Index b) const { return {U.result(b), S.result(b), V.result(b)}; }

  [[nodiscard]] Errors errors(Index b) const override {
    if (!vectors) {
      const AnyMatrix M = A.initial(b);
      return {ratio(distance(S.result(b), spectra::singular_values_of(M)), norm(M)), 0};
    }
    const ThinSvdErrors found = thin_svd_errors(A.initial(b), result(b));
    return {found.residual, found.orthogonality};
  }

  void on_cpu(Index b) const override { lapack_thin_svd(A.result(b), result(b)); }

  const magma_vec_t job = spectra::job_for(vectors);
  const Operand& A = read_only(input(Shape::any, nullptr));
  const Info m = A.rows();
  const Info n = A.cols();
  const Info k = lesser(m, n);
  const Operand& S = output("", k, 1, real_of(type));
  const Operand& U = output("u", m, k, type);
  const Operand& V = output("v", n, k, type);
};

}  // namespace

void add_gesvj(Testers& testers) {
  testers.add<Gesvj>(MAGMA(gesvj_batched), Form::batch, [](auto gesvj, Gesvj& p) {
    return gesvj(p.job, p.job, p.m, p.n, p.A.pointers(), p.A.ld(), p.S.pointers(), p.U.pointers(),
                 p.U.ld(), p.V.pointers(), p.V.ld(), p.info(), p.count, p.queue);
  });
}

}  // namespace tephra::testing
