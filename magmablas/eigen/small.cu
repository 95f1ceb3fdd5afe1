#include "magmablas/eigen/small.hpp"

#include "magmablas/common/rank.hpp"
#include "magmablas/eigen/ql.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::eigen {
namespace {

/// Householder reduction to tridiagonal form, its Q, and the QL iteration, all in place.
template <Scalar T, int Rows>
struct SmallKernel {
  using R = Real<T>;
  using Mine = Team<T, Rows>;

  static constexpr int max_threads = simt::warp_size;
  static constexpr int min_blocks = Rows * sizeof(T) <= 16 ? 24 : 16;

  TeamShape shape;
  Problems<T> problems;

  TEPHRA_DEVICE void operator()() const {
    const Mine team(shape, problems.A.count);
    const int n = shape.order;
    const Scaling scaling = load(team);
    for (int j = 0; j + 1 < n; ++j) {
      reduce_column(team, j);
    }
    if (team.leads()) {
      team.d[n - 1] = real(team.matrix(n - 1, n - 1));
    }
    simt::sync_warp();
    if (problems.vectors) {
      form_q(team);
    }
    const bool converged = Ql(team, n, problems.vectors ? n : 0).run();
    store(team, scaling);
    if (team.present && team.leads()) {
      problems.info[team.problem] = !scaling.finite ? not_finite : converged ? 0 : not_converged;
    }
  }

  /// Gives the team both triangles of its scaled matrix.
  [[nodiscard]] TEPHRA_DEVICE Scaling load(const Mine& team) const {
    const Matrix<T> A = problems.A.uniform(team.problem);
    const auto for_triangle = [&](auto visit) {
      const bool lower = problems.uplo == Uplo::lower;
      TEPHRA_NO_UNROLL
      for (int j = 0; j < shape.order; ++j) {
        team.for_own(lower ? j : 0, lower ? shape.order : j + 1,
                     [&](int k) { visit(team.own(k), j, team.in_own_row(k, j)); });
      }
    };
    for_triangle([&](int i, int j, T& a) { simt::copy_async(a, A(i, j)); });
    simt::wait_copies();

    Magnitude<R> largest;
    for_triangle([&](int i, int j, T& a) { largest.add(i == j ? T(real(a)) : a); });
    const Scaling scaling = Scaling::of(largest.over_warp(team.teams));
    for_triangle([&](int i, int j, T& a) {
      const T scaled = scaling.apply(i == j ? T(real(a)) : a);
      a = scaled;
      team.matrix(j, i) = conj(scaled);
    });
    simt::sync_warp();
    return scaling;
  }

  /// A = H^H A H, where H = I - tau v v^H clears column j. That is A -= v w^H + w v^H. Column j
  /// keeps tau and then v, and row j lends its room to w.
  TEPHRA_DEVICE void reduce_column(const Mine& team, int j) const {
    const Woven<T>& A = team.matrix;
    const int n = shape.order;
    const auto trailing = [&](auto visit) { team.for_own(j + 1, n, visit); };

    T v[Rows] = {};
    R squares = 0;
    team.for_own(j + 2, n, [&](int k) {
      v[k] = team.in_own_row(k, j);
      squares += abs2(v[k]);
    });
    const qr::Reflector<T> h = reflector(A(j + 1, j), team.sum(squares));
    simt::sync_warp();
    trailing([&](int k) {
      v[k] = team.own(k) == j + 1 ? T(1) : v[k] * h.scale;
      team.in_own_row(k, j) = v[k];
    });
    if (team.leads()) {
      team.d[j] = real(A(j, j));
      team.e[j] = h.beta;
      A(j, j) = h.tau;
    }
    simt::sync_warp();

    T w[Rows] = {};
    for (int c = j + 1; c < n; ++c) {
      const T v_c = A(c, j);
      trailing([&](int k) { w[k] = mul_add(team.in_own_row(k, c), v_c, w[k]); });
    }
    R quadratic = 0;
    trailing([&](int k) { quadratic += real(conj(v[k]) * w[k]); });
    const R along = abs2(h.tau) / 2 * team.sum(quadratic);
    trailing([&](int k) {
      w[k] = h.tau * w[k] - v[k] * along;
      A(j, team.own(k)) = w[k];
    });
    simt::sync_warp();

    for (int c = j + 1; c < n; ++c) {
      const T v_c = -conj(A(c, j));
      const T w_c = -conj(A(j, c));
      trailing([&](int k) {
        T& a = team.in_own_row(k, c);
        a = mul_add(v[k], w_c, mul_add(w[k], v_c, a));
      });
    }
    simt::sync_warp();
  }

  /// Overwrites the reflectors with their product, from the last. A member has whole columns.
  TEPHRA_DEVICE void form_q(const Mine& team) const {
    const Woven<T>& Q = team.matrix;
    const int n = shape.order;
    for (int first = n - 1;; --first) {
      team.for_own(first, n, [&](int k) {
        const int i = team.own(k);
        Q(i, first) = Q(first, i) = T(i == first ? 1 : 0);
      });
      simt::sync_warp();
      if (first == 0) {
        return;
      }
      const int j = first - 1;
      T along[Rows] = {};
      for (int i = first; i < n; ++i) {
        const T v = conj(Q(i, j));
        team.for_own(first, n, [&](int k) { along[k] = mul_add(v, Q(i, team.own(k)), along[k]); });
      }
      team.for_own(first, n, [&](int k) { along[k] = -Q(j, j) * along[k]; });
      for (int i = first; i < n; ++i) {
        const T v = Q(i, j);
        team.for_own(first, n, [&](int k) {
          T& q = Q(i, team.own(k));
          q = mul_add(v, along[k], q);
        });
      }
      simt::sync_warp();
    }
  }

  TEPHRA_DEVICE void store(const Mine& team, Scaling scaling) const {
    const int n = team.present ? shape.order : 0;
    const Matrix<T> A = problems.A.uniform(team.problem);
    const Matrix<R> W = problems.W.uniform(team.problem);
    const Woven<R>& place = team.spare_d;
    TEPHRA_NO_UNROLL
    for (int j = team.member; j < n; j += team.lanes) {
      const int rank = rank_of<Sort::ascending>(team.d, n, j);
      W(rank, 0) = scaling.eigenvalue(team.d[j]);
      place[j] = static_cast<R>(rank);
    }
    simt::sync_warp();
    for (int j = 0; problems.vectors && j < n; ++j) {
      T* const column = simt::in_global_memory(&A(0, static_cast<int>(place[j])));
      team.for_own(0, n,
                   [&](int k) { column[team.own(k)] = scaling.component(team.in_own_row(k, j)); });
    }
  }
};

}  // namespace

template <Scalar T>
void solve_small(Queue& queue, TeamShape shape, const Problems<T>& problems) {
  simt::with_variant<team_rows.size()>(shape.variant(), [&](auto variant) {
    simt::launch(
        queue,
        {ceil_div<Index>(problems.A.count, shape.teams()), simt::warp_size, shape.bytes<T>()},
        SmallKernel<T, team_rows[decltype(variant)::value]>{shape, problems});
  });
}

#define TEPHRA_INSTANTIATE(T) template void solve_small(Queue&, TeamShape, const Problems<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::eigen
