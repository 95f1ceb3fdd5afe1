// A block's solution of the eigenvalue problem of D + rho z z^T, which joins two halves.
#pragma once

#include "magmablas/common/rank.hpp"
#include "magmablas/eigen/divide.hpp"
#include "magmablas/eigen/secular.hpp"

namespace tephra::eigen {

/// The problem is scaled so that neither rho nor D reaches 2, and |z|^2 is at most 2. Its rows are
/// sorted by D, and each then gets a slot: the poles of the secular equation come first, and the
/// rows that deflate fill the slots from the end.
template <std::floating_point R>
class RankOne {
 public:
  /// `memory` has merge_bytes(n).
  TEPHRA_DEVICE RankOne(void* memory, int n, R rho)
      : poles_(static_cast<Pole<R>*>(memory)),
        roots_(reinterpret_cast<Root<R>*>(poles_ + n)),
        rows_(reinterpret_cast<Row*>(roots_ + n)),
        values_(reinterpret_cast<R*>(rows_ + n)),
        z_(values_ + n),
        n_(n),
        rho_(rho) {
    static_assert(sizeof(Pole<R>) + sizeof(Root<R>) + sizeof(Row) + 2 * sizeof(R) ==
                  merge_bytes<R>(1));
  }

  /// Solves the problem of `d(i)` and `z(i)`. `count` is in shared memory. Returns whether this
  /// thread's roots have converged.
  template <class Diagonal, class Vector>
  TEPHRA_DEVICE bool solve(Diagonal d, Vector z, int& count) {
    for_each(n_, [&](int i) { values_[i] = d(i); });
    for_each(n_, [&](int i) {
      rows_[rank_of<Sort::ascending>(values_, n_, i)] = {values_[i], z(i), i, 0};
    });
    for_each(1, [&](int) { count = deflate(); });
    poles_count_ = count;
    bool converged = true;
    for_each(poles_count_, [&](int j) {
      Root<R> root{};
      converged = Secular<R>(poles_, poles_count_, j).solve(root) && converged;
      roots_[j] = root;
      values_[j] = root.origin + root.offset;
    });
    for_each(poles_count_, [&](int i) { z_[i] = std::copysign(exact_z(i), z_[i]); });
    return converged;
  }

  [[nodiscard]] TEPHRA_DEVICE R eigenvalue(int slot) const { return values_[slot]; }
  [[nodiscard]] TEPHRA_DEVICE int rank(int slot) const {
    return rank_of<Sort::ascending>(values_, n_, slot);
  }

  /// Calls `store(i, x)` for each element of a slot's eigenvector, in the order of d and z.
  template <class Store>
  TEPHRA_DEVICE void eigenvector(int slot, Store store) const {
    const bool deflated = slot >= poles_count_;
    const Root<R> root = deflated ? Root<R>{} : roots_[slot];
    const auto element = [&](int i) {
      return z_[i] * simt::reciprocal(root.below(poles_[i].place));
    };
    R squares = 0;
    for (int i = 0; !deflated && i < poles_count_; ++i) {
      squares += abs2(element(i));
    }
    const R scale = deflated ? 0 : simt::rsqrt(squares);

    // The rotations of deflation are undone from the last. Each pole ends a chain of them.
    R carried = 0;
    int carrier = -1;
    for (int p = n_ - 1; p >= 0; --p) {
      const Row row = rows_[p];
      const R unit = row.slot == slot ? 1 : 0;
      if (row.slot < poles_count_) {
        if (carrier >= 0) {
          store(carrier, carried);
        }
        carried = deflated ? 0 : element(row.slot) * scale;
        carrier = row.source;
      } else if (row.sine() != 0) {
        store(carrier, row.cosine() * carried - row.sine() * unit);
        carried = row.cosine() * unit + row.sine() * carried;
        carrier = row.source;
      } else {
        store(row.source, unit);
      }
    }
    if (carrier >= 0) {
      store(carrier, carried);
    }
  }

 private:
  static constexpr R tolerance = 2 * epsilon<R>;

  /// A row that deflates has no more use for d and z, and keeps its rotation there.
  struct Row {
    R d;
    R z;
    int source;
    int slot;

    [[nodiscard]] TEPHRA_DEVICE R cosine() const { return d; }
    [[nodiscard]] TEPHRA_DEVICE R sine() const { return z; }
  };

  /// Ends with a barrier.
  template <class Visit>
  TEPHRA_DEVICE static void for_each(int count, Visit visit) {
    TEPHRA_NO_UNROLL
    for (int i = simt::thread_index(); i < count; i += simt::block_size()) {
      visit(i);
    }
    simt::sync_block();
  }

  /// Sets aside each row whose z is negligible, or can be rotated into that of the next at a
  /// negligible cost. Returns the number of the rest, which are the poles.
  [[nodiscard]] TEPHRA_DEVICE int deflate() const {
    int count = 0;
    int end = n_;
    const auto set_aside = [&](int p, R value, R cosine, R sine) {
      values_[--end] = value;
      rows_[p].d = cosine;
      rows_[p].z = sine;
      rows_[p].slot = end;
    };
    int held = -1;
    Row last{};
    const auto make_pole = [&] {
      poles_[count] = {last.d, rho_ * abs2(last.z)};
      z_[count] = last.z;
      rows_[held].slot = count++;
    };

    for (int p = 0; p < n_; ++p) {
      Row row = rows_[p];
      if (rho_ * std::fabs(row.z) <= tolerance) {
        set_aside(p, row.d, 1, 0);
        continue;
      }
      const R gap = row.d - last.d;
      const R squares = abs2(last.z) + abs2(row.z);
      if (held >= 0 && std::fabs(last.z * row.z) * gap <= tolerance * squares) {
        const R inverse = simt::rsqrt(squares);
        const R sine = last.z * inverse;
        set_aside(held, last.d + abs2(sine) * gap, row.z * inverse, sine);
        row.d -= abs2(sine) * gap;
        row.z = squares * inverse;
      } else if (held >= 0) {
        make_pole();
      }
      held = p;
      last = row;
    }
    if (held >= 0) {
      make_pole();
    }
    return count;
  }

  /// Up to a common factor, the |z_i| for which the computed roots are exact (Gu and Eisenstat).
  [[nodiscard]] TEPHRA_DEVICE R exact_z(int i) const {
    const R place = poles_[i].place;
    R product = 1;
    for (int j = 0; j < poles_count_; ++j) {
      const R ratio = roots_[j].below(place) * simt::reciprocal(place - poles_[j].place);
      product *= j == i ? 1 : ratio;
    }
    return std::sqrt(-roots_[i].below(place) * product);
  }

  Pole<R>* poles_;  ///< By slot, like the roots, the eigenvalues and z.
  Root<R>* roots_;
  Row* rows_;
  R* values_;
  R* z_;
  int n_;
  int poles_count_ = 0;
  R rho_;
};

}  // namespace tephra::eigen
