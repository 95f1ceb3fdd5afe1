// What comes before every iteration: where it runs, and whether it can cope with the matrix.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "control/core/error.hpp"
#include "control/core/limits.hpp"
#include "control/tuning/advice.hpp"
#include "control/tuning/spectral_table.hpp"
#include "src/dense/auxiliary.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::spectral {

/// `cpu`, or else the work is the device's. Honours MAGMA_ROUTE.
template <class T, Space Where>
hybrid::Route route_for(Queue& queue, tuning::Spectral problem, bool vectors, Matrix<T, Where> A) {
  const bool pays = queue.runs_kernels() && device_is_faster(problem, vectors, A.rows, A.cols);
  const std::optional<hybrid::Route> forced = hybrid::forced_route();
  const auto route = forced.value_or(pays ? hybrid::Route::vendor : hybrid::Route::cpu);
  if (tuning::logging()) {
    constexpr std::array names{"syevd", "gesvd", "geev"};
    tuning::log(static_cast<char>(precision_of<T>) +
                    std::string(names.at(static_cast<std::size_t>(problem))),
                {A.rows, A.cols}, route == hybrid::Route::cpu ? "on the CPU" : "on the device",
                forced ? "MAGMA_ROUTE" : tuning::by_rules);
  }
  return route;
}

/// Whether the stored part is free of NaN and infinity.
template <Scalar T>
bool is_finite(HostMatrix<T> A, Uplo stored = Uplo::full) {
  for (Index j = 0; j < A.cols; ++j) {
    const Index end = stored == Uplo::upper ? j + 1 : A.rows;
    for (Index i = stored == Uplo::lower ? j : 0; i < end; ++i) {
      if (!std::isfinite(real(A(i, j))) || !std::isfinite(imag(A(i, j)))) {
        return false;
      }
    }
  }
  return true;
}

/// A matrix has been divided by 2^exponent, which has left it with that Frobenius norm.
struct Scale {
  int exponent;
  double norm;

  template <std::floating_point R>
  [[nodiscard]] R undo(R value) const {
    return std::ldexp(value, exponent);
  }
};

/// Scales A as little as brings its norm within `orders` binary orders of 1. Returns nothing if
/// that norm is not finite. Waits for the queue.
template <Scalar T>
std::optional<Scale> bring_into_range(Queue& queue, Matrix<T> A,
                                      int orders = dense::safe_orders<T>) {
  const Real<T> norm = dense::lange(queue, dense::Norm::frobenius, A);
  if (!std::isfinite(norm)) {
    return std::nullopt;
  }
  const int from = norm == 0 ? 0 : std::ilogb(norm);
  const int to = greater(-orders, lesser(from, orders));
  if (from != to) {
    dense::lascl(queue, std::ldexp(Real<T>(1), from), std::ldexp(Real<T>(1), to), A);
  }
  return Scale{from - to, std::ldexp(norm, to - from)};
}

}  // namespace tephra::spectral
