#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "control/vendor/device_solver.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "src/blas/blas.hpp"
#include "src/dense/auxiliary.hpp"
#include "src/dense/lu.hpp"
#include "src/dense/lu_panel.hpp"
#include "src/dense/split_product.hpp"
#include "src/hybrid/out_of_core.hpp"
#include "src/hybrid/room.hpp"
#include "src/lu/on_host.hpp"

namespace tephra::dense {
namespace {

using hybrid::column_at;
using hybrid::Plan;
using hybrid::Range;
using hybrid::Route;
using vendor::Accuracy;

template <Scalar T>
Info getrf_on_host(HostMatrix<T> A, Info* ipiv) {
  Info info = 0;
  lu::factor_on_host(A, lu::Pivoting<T>{{ipiv == nullptr ? nullptr : &ipiv}, &info});
  return info;
}

/// Applies a factored panel to the columns C beside it, whose rows are in order.
template <Scalar T>
void eliminate(Queue& queue, Matrix<T> panel, Matrix<T> C,
               const std::optional<SplitProduct<T>>& split = {}) {
  const Index k = panel.cols;
  const Matrix<T> U = C.sub(0, 0, k, C.cols);
  blas::trsm(queue, Side::left, Uplo::lower, Op::none, Diag::unit, T(1),
             Batch<T>::of(panel.sub(0, 0, k, k)), Batch<T>::of(U));
  if constexpr (std::same_as<Real<T>, float>) {
    if (split) {
      split->subtract(queue, panel.tail(k, 0), U, C.tail(k, 0));
      return;
    }
  }
  vendor::gemm(queue, Op::none, Op::none, T(-1), panel.tail(k, 0), U, T(1), C.tail(k, 0));
}

/// The blocked algorithm, with the memory for any matrix of up to m by n. Each panel numbers its
/// pivots and its info from its own first row, so none depends on those before it.
template <Scalar T>
class BlockedLu {
 public:
  BlockedLu(Queue& queue, Plan plan, Accuracy accuracy, Index m, Index n, bool pivoting)
      : queue_(queue),
        plan_(plan),
        pivoting_(pivoting),
        steps_(lesser(m, n)),
        panels_(ceil_div(steps_, plan.nb)),
        found_(steps_ + panels_),
        numbers_(queue, steps_ + panels_),
        pivots_of_(queue, panels_),
        orders_{Permutation(queue, lesser(plan.nb, steps_)),
                Permutation(queue, lesser(plan.nb, steps_))},
        gpu_(queue, plan.route == Route::gpu ? m : 0, lesser(plan.nb, steps_)),
        side_(queue),
        cpu_(side_.queue(), plan.route, m, lesser(plan.nb, n)) {
    if (n > lesser(plan.nb, m)) {
      vendor::prepare_blas(queue);
    }
    // At large orders, growth would leave no digits of updates in plain TF32.
    if (accuracy == Accuracy::reduced) {
      split_.emplace(queue, m, n, plan.nb);
    }
    if (gpu_.needs_blas()) {
      vendor::prepare_blas(side_.queue());
    }
  }

  Info factor(Matrix<T> A, Info* ipiv) {
    const Index steps = lesser(A.rows, A.cols);
    if (pivoting_ && plan_.route == Route::gpu) {
      set_pointers(queue_, pivots_of_->data, numbers_->data, plan_.nb, panels_);
    }
    hybrid::sweep(
        queue_, side_.queue(), steps, A.cols, plan_.nb,
        [&](Queue& side, Range panel) {
          factor_panel(side, below(A, panel, panel), panel);
          if (pivoting_ && panel.size < A.cols) {
            order_of(panel).template set<Space::device>(side, numbers_->data + panel.first,
                                                        panel.size, A.rows - panel.first);
          }
        },
        [&](Range panel, Range columns) {
          order_of(panel).apply(queue_, Side::left, below(A, panel, columns));
          eliminate(queue_, below(A, panel, panel), below(A, panel, columns), split_);
        },
        [&](Range panel) {
          order_of(panel).apply(queue_, Side::left, below(A, panel, {0, panel.first}));
        });
    return renumber(steps, ipiv);
  }

 private:
  static Matrix<T> below(Matrix<T> A, Range panel, Range columns) {
    return A.columns(columns.first, columns.size).tail(panel.first, 0);
  }

  [[nodiscard]] Index info_slot(Range panel) const { return steps_ + panel.first / plan_.nb; }

  Permutation& order_of(Range panel) { return orders_[panel.first / plan_.nb % 2]; }

  void factor_panel(Queue& side, Matrix<T> P, Range panel) {
    Info* const pivots = pivoting_ ? numbers_->data + panel.first : nullptr;
    Info* const info = numbers_->data + info_slot(panel);
    if (cpu_.used()) {
      Info* const own = pivoting_ ? &found_[panel.first] : nullptr;
      cpu_.lend(P, [&](HostMatrix<T> H) { found_[info_slot(panel)] = getrf_on_host(H, own); });
      hybrid::copy(side, column_at<Space::host>(own, pivoting_ ? panel.size : 0),
                   column_at<Space::device>(pivots, panel.size));
    } else {
      Info** const array = pivoting_ ? pivots_of_->data + panel.first / plan_.nb : nullptr;
      gpu_.factor(side, P, lu::Pivoting<T>{{array}, info});
    }
  }

  /// Waits, and gives the caller pivots and an info that count from the first row of the matrix.
  Info renumber(Index steps, Info* ipiv) {
    hybrid::fetch(queue_, numbers_->sub(0, 0, cpu_.used() ? 0 : steps_ + panels_, 1),
                  column_at<Space::host>(found_.data(), steps_ + panels_));
    Info info = 0;
    for (const Range panel : Blocks{steps, plan_.nb}) {
      const auto above = static_cast<Info>(panel.first);
      for (Index j = panel.first; pivoting_ && j < panel.first + panel.size; ++j) {
        ipiv[j] = above + found_[j];
      }
      info = hybrid::first_failure(info, panel.first, found_[info_slot(panel)]);
    }
    return info;
  }

  Queue& queue_;
  Plan plan_;
  bool pivoting_;
  Index steps_;
  Index panels_;
  std::vector<Info> found_;          ///< The host's copy of `numbers_`.
  hybrid::Temporary<Info> numbers_;  ///< The pivots, and then each panel's info.
  hybrid::Temporary<Info*> pivots_of_;
  std::array<Permutation, 2> orders_;
  std::optional<SplitProduct<T>> split_;
  LuPanels<T> gpu_;
  SideQueue side_;
  hybrid::CpuPanels<T> cpu_;
};

/// cuSOLVER can lose a NaN, and divides by a pivot without scaling it. If either may have mattered,
/// this returns nothing and leaves A as it was.
template <Scalar T>
std::optional<Info> getrf_by_vendor(Queue& queue, Matrix<T> A, Info* ipiv) {
  if (!is_moderate(lange(queue, Norm::max, A))) {
    return std::nullopt;
  }
  const Index steps = lesser(A.rows, A.cols);
  const Index count = ipiv == nullptr ? 0 : steps;
  const hybrid::Temporary<Info> numbers(queue, count + 1);
  const hybrid::Temporary<T> original(queue, A.rows, A.cols);
  const hybrid::Temporary<T, Space::host> diagonal(queue, 1, steps);
  hybrid::copy(queue, A, *original);
  vendor::getrf(queue, A, ipiv == nullptr ? nullptr : numbers->data, numbers->data + count);
  hybrid::fetch(queue, Matrix<T>{A.data, 1, steps, A.ld + 1}, *diagonal);
  if (!std::all_of(diagonal->data, diagonal->data + steps,
                   [](T pivot) { return is_moderate(std::hypot(real(pivot), imag(pivot))); })) {
    hybrid::copy(queue, *original, A);
    return std::nullopt;
  }
  hybrid::copy(queue, numbers->sub(0, 0, count, 1), column_at<Space::host>(ipiv, count));
  return hybrid::fetch(queue, numbers->data + count);
}

/// Left-looking over slabs. The host's part of L always has its rows in their latest order.
template <Scalar T>
Info getrf_out_of_core(Queue& queue, Route route, const hybrid::Slabs<T>& slabs, HostMatrix<T> A,
                       Info* ipiv) {
  const Index m = A.rows;
  const Index steps = lesser(m, A.cols);
  Permutation so_far(queue, steps);
  BlockedLu<T> lu(queue, {route, slabs.nb()}, Accuracy::full, m, slabs.width(), true);
  vendor::prepare_blas(queue);

  Info info = 0;
  for (const auto [first, width] : Blocks{A.cols, slabs.width()}) {
    const Matrix<T> slab = slabs.slab().columns(0, width);
    const Index done = lesser(first, steps);
    hybrid::copy(queue, A.columns(first, width), slab);
    so_far.set<Space::host>(queue, ipiv, done, m);
    so_far.apply(queue, Side::left, slab);
    for (const auto [j, jb] : Blocks{done, slabs.nb()}) {
      const Matrix<T> panel = slabs.panel().sub(0, 0, m - j, jb);
      hybrid::copy(queue, A.sub(j, j, m - j, jb), panel);
      eliminate(queue, panel, slab.tail(j, 0));
    }
    if (first < steps) {
      Info* const own = ipiv + first;
      const Index count = lesser(width, steps - first);
      info = hybrid::first_failure(info, first, lu.factor(slab.tail(first, 0), own));
      lu::permute_on_host(A.sub(first, 0, m - first, first), lu::Pivots{&own}, count, true);
      for (Index j = 0; j < count; ++j) {
        own[j] += static_cast<Info>(first);
      }
    }
    hybrid::fetch(queue, slab, A.columns(first, width));
  }
  return info;
}

template <Scalar T>
Info getrf_in_slabs(Queue& queue, Plan plan, HostMatrix<T> A, Info* ipiv) {
  const std::size_t pivots = 4 * lesser(A.rows, A.cols) * sizeof(Info);
  const hybrid::Slabs<T> slabs(queue, A.rows, A.cols, plan.nb,
                               pivots + LuPanels<T>::bytes(queue, A.rows));
  if (slabs.width() < A.cols) {
    return getrf_out_of_core(queue, hybrid::own_panels(plan).route, slabs, A, ipiv);
  }
  hybrid::copy(queue, A, slabs.slab());
  const Info info = getrf(queue, plan, slabs.slab(), ipiv);
  hybrid::fetch(queue, slabs.slab(), A);
  return info;
}

}  // namespace

template <Scalar T>
Info getrf(Queue& queue, Plan plan, Matrix<T> A, Info* ipiv, Accuracy accuracy) {
  if (A.empty()) {
    return 0;
  }
  if (plan.route == Route::cpu) {
    const hybrid::Mirror<T, Space::device> on_host(queue, A);
    const Info info = getrf_on_host(*on_host, ipiv);
    on_host.write_back();
    return info;
  }
  // cuSOLVER has no reduced accuracy.
  return hybrid::by_vendor_or_panels(
      accuracy == Accuracy::full ? plan : hybrid::own_panels(plan), A,
      [&] { return getrf_by_vendor(queue, A, ipiv); },
      [&](Plan own) {
        return BlockedLu<T>(queue, own, accuracy, A.rows, A.cols, ipiv != nullptr).factor(A, ipiv);
      });
}

template <Scalar T>
Info getrf(Queue& queue, Plan plan, HostMatrix<T> A, Info* ipiv) {
  Info info = 0;
  const auto on_device = [&] { info = getrf_in_slabs(queue, plan, A, ipiv); };
  return A.empty() || hybrid::try_on_device(queue, plan.route, on_device) ? info
                                                                          : getrf_on_host(A, ipiv);
}

#define TEPHRA_INSTANTIATE(T)                                    \
  template Info getrf(Queue&, Plan, Matrix<T>, Info*, Accuracy); \
  template Info getrf(Queue&, Plan, HostMatrix<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
