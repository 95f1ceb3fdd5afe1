// What an LU factorization does about its pivots, and where it reports them.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::lu {

/// Each matrix's interchanges in LAPACK's form, or none at all.
struct Pivots {
  Info* const* arrays = nullptr;  ///< Null for a factorization without interchanges.
  Info done = 0;                  ///< The pivots before the view of A that goes with this.

  [[nodiscard]] TEPHRA_HOST_DEVICE bool exist() const { return arrays != nullptr; }
  [[nodiscard]] TEPHRA_HOST_DEVICE Info* of(Index b) const { return arrays[b] + done; }

  /// Between a row of the view, from 0, and the caller's number for it.
  [[nodiscard]] TEPHRA_HOST_DEVICE Info number(int row) const { return done + row + 1; }
  [[nodiscard]] TEPHRA_HOST_DEVICE int row(Info number) const { return number - done - 1; }

  [[nodiscard]] Pivots after(Index steps) const {
    return {arrays, done + static_cast<Info>(steps)};
  }
  [[nodiscard]] Pivots from_matrix(Index b) const { return {exist() ? arrays + b : nullptr, done}; }
};

template <Scalar T>
struct Pivoting {
  Pivots pivots;
  /// Gets the number of the first pivot that is exactly zero, or else 0.
  Info* info = nullptr;

  /// If set, a pivot whose |re| + |im| is under the tolerance becomes the tolerance, with the sign
  /// of its real part, and `info` counts those instead.
  bool replaces = false;
  Real<T> tolerance = 0;
  const Real<T>* tolerance_of = nullptr;  ///< For each matrix, in place of `tolerance`.

  [[nodiscard]] TEPHRA_HOST_DEVICE Real<T> tolerance_for(Index b) const {
    return tolerance_of == nullptr ? tolerance : tolerance_of[b];
  }

  /// Adds what one panel has `found` to what those before it did.
  TEPHRA_HOST_DEVICE void report(Index b, Info found) const {
    if (pivots.done == 0) {
      info[b] = found;
    } else if (found != 0 && (replaces || info[b] == 0)) {
      info[b] += found;
    }
  }

  [[nodiscard]] Pivoting after(Index steps) const {
    return {pivots.after(steps), info, replaces, tolerance, tolerance_of};
  }
  [[nodiscard]] Pivoting from_matrix(Index b) const {
    return {pivots.from_matrix(b), info + b, replaces, tolerance,
            tolerance_of == nullptr ? nullptr : tolerance_of + b};
  }
};

}  // namespace tephra::lu
