#include "src/svd/host.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "control/core/limits.hpp"
#include "control/vendor/lapack_jacobi.hpp"
#include "src/common/host_loop.hpp"

namespace tephra::svd {
namespace {

template <Scalar T>
T scaled(T a, int exponent) {
  if constexpr (is_complex<T>) {
    return {std::ldexp(a.re, exponent), std::ldexp(a.im, exponent)};
  } else {
    return std::ldexp(a, exponent);
  }
}

/// LAPACK gets a tall copy whose largest element is near 1, and nothing that is not finite.
template <Scalar T>
Info decompose(HostMatrix<T> A, std::optional<HostMatrix<T>> U, Real<T>* S,
               std::optional<HostMatrix<T>> V) {
  const bool wide = A.rows < A.cols;
  const Index m = greater(A.rows, A.cols);
  const Index n = lesser(A.rows, A.cols);
  std::vector<T> G(m * n);
  Real<T> largest = 0;
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < m; ++i) {
      const T g = G[i + j * m] = wide ? conj(A(j, i)) : A(i, j);
      if (!std::isfinite(real(g)) || !std::isfinite(imag(g))) {
        std::fill_n(S, n, not_a_number<T>);
        return not_finite;
      }
      largest = std::max({largest, std::abs(real(g)), std::abs(imag(g))});
    }
  }
  const int exponent = largest == 0 ? 0 : std::ilogb(largest);
  std::ranges::transform(G, G.begin(), [=](T g) { return scaled(g, -exponent); });
  const bool converged = lapack::gejsv<T>({G.data(), m, n, m}, wide ? V : U, S, wide ? U : V);
  std::transform(S, S + n, S, [=](Real<T> s) { return scaled(s, exponent); });
  return converged ? 0 : not_converged;
}

}  // namespace

template <Scalar T>
void gesvj_on_host(Batch<T> A, const Factors<T>& factors, Info* info) {
  for_each_on_host(A.count, [&](Index b) {
    const auto of = [b](const Batch<T>& vectors) {
      return is_wanted(vectors) ? std::optional(on_host(vectors[b])) : std::nullopt;
    };
    info[b] = decompose(on_host(A[b]), of(factors.U), factors.S[b].data, of(factors.V));
  });
}

#define TEPHRA_INSTANTIATE(T) template void gesvj_on_host(Batch<T>, const Factors<T>&, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::svd
