// The batched eigensolver of the host back end: LAPACK, kept from input on which it may not return.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "control/core/limits.hpp"
#include "control/vendor/lapack_spectral.hpp"
#include "magmablas/eigen/problems.hpp"
#include "src/common/host_loop.hpp"

namespace tephra::eigen {

/// Solves problem b, and returns its info.
template <Scalar T>
Info solve_on_host(const Problems<T>& problems, Index b) {
  const HostMatrix<T> A = on_host(problems.A[b]);
  Real<T>* const W = problems.W[b].data;
  const Index n = A.rows;

  std::vector<T> elements(n * n);
  const HostMatrix<T> copy{elements.data(), n, n, n};
  for (Index j = 0; j < n; ++j) {
    copy(j, j) = real(A(j, j));
    for (Index i = j + 1; i < n; ++i) {
      copy(i, j) = problems.uplo == Uplo::lower ? A(i, j) : conj(A(j, i));
    }
  }

  Info info = not_finite;
  if (std::ranges::all_of(elements,
                          [](T a) { return std::isfinite(real(a)) && std::isfinite(imag(a)); })) {
    const auto job = problems.vectors ? lapack::Job::vectors : lapack::Job::values;
    info = lapack::heevd(job, Uplo::lower, copy, W) == 0 ? 0 : not_converged;
  } else {
    std::fill_n(W, n, not_a_number<T>);
    std::ranges::fill(elements, W[0]);
  }
  for (Index j = 0; problems.vectors && j < n; ++j) {
    std::copy_n(&copy(0, j), n, &A(0, j));
  }
  return info;
}

}  // namespace tephra::eigen
