// The blocked algorithm that LU, Cholesky and QR share.
#pragma once

#include <optional>

#include "control/core/error.hpp"
#include "control/core/index.hpp"
#include "control/runtime/side_queue.hpp"
#include "control/vendor/device_solver.hpp"
#include "src/hybrid/plan.hpp"
#include "src/hybrid/staging.hpp"

namespace tephra::hybrid {

using Range = Blocks::Block;

/// A right-looking factorization of the first `steps` of `cols` columns, with look-ahead. For each
/// panel of `nb` columns it calls
///
///   factor(side, panel)       to factor it on the queue `side`; this may wait for that queue.
///   update(panel, columns)    to apply it to later columns on `queue`.
///   retire(panel)             for any other work on `queue`, which nothing waits for.
///
/// Each panel is factored beside the last one's update of the columns that follow them both, so
/// what `factor` leaves for `update` needs two buffers, by the parity of `panel.first / nb`.
template <class Factor, class Update, class Retire = void (*)(Range)>
void sweep(
    Queue& queue, Queue& side, Index steps, Index cols, Index nb, Factor factor, Update update,
    Retire retire = [](Range) {}) {
  order_after(side, queue);
  for (const Range panel : Blocks{steps, nb}) {
    factor(side, panel);
    order_after(queue, side);
    const Index first = panel.first + panel.size;
    const Index next = lesser(nb, steps - first);
    if (next > 0) {
      update(panel, Range{first, next});
      order_after(side, queue);
    }
    if (first + next < cols) {
      update(panel, Range{first + next, cols - first - next});
    }
    retire(panel);
  }
}

/// LAPACK's info so far, after a panel that starts at column `first` has `found` its own.
inline Info first_failure(Info so_far, Index first, Info found) {
  return so_far == 0 && found > 0 ? static_cast<Info>(first) + found : so_far;
}

/// Returns `by_vendor()` if that is the route, and else `by_panels(plan)`. Our own panels also take
/// over if the vendor cannot address A or has no room for its workspace, or if `by_vendor` returns
/// nothing. A is then as it was.
template <class T, class ByVendor, class ByPanels>
Info by_vendor_or_panels(Plan plan, Matrix<T> A, ByVendor by_vendor, ByPanels by_panels) {
  if (plan.route == Route::vendor && vendor::has_solver(A.ld, A.cols)) {
    try {
      if (const std::optional<Info> info = by_vendor()) {
        return *info;
      }
    } catch (const Error& error) {
      if (error.code() != ErrorCode::device_allocation) {
        throw;
      }
    }
  }
  return by_panels(own_panels(plan));
}

/// Lends panels to the CPU, through one pinned buffer that exists only on the hybrid route.
template <class T>
class CpuPanels {
 public:
  /// For panels of up to `rows` by `cols`, all on `side`.
  CpuPanels(Queue& side, Route route, Index rows, Index cols)
      : side_(side), used_(route == Route::hybrid), buffer_(side, used_ ? rows : 0, cols) {}

  [[nodiscard]] bool used() const { return used_; }

  /// Waits for `panel`, calls `work` on a copy in host memory, and sends that back.
  template <class Work>
  void lend(Matrix<T> panel, Work work) const {
    const HostMatrix<T> on_host = buffer_->sub(0, 0, panel.rows, panel.cols);
    fetch(side_, panel, on_host);
    work(on_host);
    copy(side_, on_host, panel);
  }

 private:
  Queue& side_;
  bool used_;
  Temporary<T, Space::host> buffer_;
};

}  // namespace tephra::hybrid
