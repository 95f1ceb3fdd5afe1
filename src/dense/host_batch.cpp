#include "src/dense/host_batch.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>

#include "control/runtime/side_queue.hpp"
#include "control/tuning/host_batch_table.hpp"
#include "control/vendor/lapack.hpp"
#include "src/common/host_loop.hpp"
#include "src/common/parts.hpp"
#include "src/dense/qr.hpp"
#include "src/hybrid/cores.hpp"
#include "src/hybrid/room.hpp"
#include "src/hybrid/staging.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::dense {
namespace {

using hybrid::Route;

/// One each for copying in, factoring, copying out, and the cores' packing.
constexpr Index slots = 4;
/// Enough to hide the launches, and to fill the device with small matrices.
constexpr std::size_t chunk_bytes = std::size_t{16} << 20;
/// A matrix over this size is not worth pinned buffers.
constexpr std::size_t largest_staged = std::size_t{128} << 20;

/// Some matrices and their tau.
template <class T>
struct Problems {
  HostBatch<T> A;
  HostBatch<T> tau;

  [[nodiscard]] Index count() const { return A.count; }
  [[nodiscard]] std::size_t tau_bytes() const { return tau.first.rows * sizeof(T); }
  [[nodiscard]] std::size_t bytes_each() const {
    return A.first.rows * A.first.cols * sizeof(T) + tau_bytes();
  }

  [[nodiscard]] Problems slice(Index from, Index size) const {
    return {A.slice(from, size), tau.slice(from, size)};
  }

  /// As many of the same shape, without padding, in `memory`: every tau, then every matrix.
  [[nodiscard]] Problems packed_in(void* memory) const {
    const auto [data, m, n, ld] = A.first;
    const Index k = tau.first.rows;
    T* const start = static_cast<T*>(memory);
    return {{{start + k * count(), m, n, m}, m * n, count()}, {{start, k, 1, k}, k, count()}};
  }
};

template <Scalar T>
void factor_on_cores(Problems<T> problems) {
  if (problems.count() > 0) {
    for_each_on_host(problems.count(),
                     [&](Index b) { lapack::geqrf(problems.A[b], problems.tau[b].data); });
  }
}

template <class T>
void copy_on_cores(HostBatch<T> from, HostBatch<T> to) {
  const auto [data, m, n, ld] = from.first;
  const Index runs_each = ld == m && to.first.ld == m ? 1 : n;
  const auto runs_of = [=](HostBatch<T> batch) {
    return [=](Index run) { return &batch[run / runs_each](0, run % runs_each); };
  };
  hybrid::copy_on_cores(from.count * runs_each, m * n / runs_each * sizeof(T), runs_of(from),
                        runs_of(to));
}

/// Matrices without padding in their columns, as the columns of one.
template <class T>
HostMatrix<T> flattened(HostBatch<T> batch) {
  const Index size = batch.first.rows * batch.first.cols;
  return {batch.first.data, size, batch.count, greater(batch.stride, size)};
}

/// Whether the device can copy the batch from where it is, at full speed.
template <class T>
bool needs_no_staging(HostBatch<T> batch) {
  const HostMatrix<T> last = batch[batch.count - 1];
  return last.ld == last.rows && backend().locate(batch.first.data) == Memory::pinned &&
         backend().locate(&last(last.rows - 1, last.cols - 1)) == Memory::pinned;
}

/// A stream with the memory for one chunk on its way through the device.
template <Scalar T>
class Slot {
 public:
  /// For chunks that are at most like `largest`.
  Slot(Queue& queue, Problems<T> largest, std::size_t work_bytes, bool stages_matrices)
      : stages_matrices_(stages_matrices),
        device_(queue, largest.count() * largest.bytes_each()),
        info_(queue, largest.count()),
        work_(queue, work_bytes),
        side_(queue),
        pinned_(side_.queue(),
                largest.count() * (stages_matrices ? largest.bytes_each() : largest.tau_bytes())) {}

  /// Sends a chunk on its way. The last one has been collected.
  void start(Problems<T> chunk) {
    Queue& queue = side_.queue();
    const Problems<T> staged = chunk.packed_in(pinned_.data());
    const HostMatrix<T> matrices = flattened(stages_matrices_ ? staged.A : chunk.A);
    const Index k = chunk.tau.first.rows;
    const Matrix<T> A{static_cast<T*>(device_.data()), matrices.rows, chunk.count(), matrices.rows};
    const Matrix<T> tau{A.data + A.rows * A.cols, k, chunk.count(), k};
    if (stages_matrices_) {
      copy_on_cores(chunk.A, staged.A);
    }
    hybrid::copy(queue, matrices, A);
    qr::geqrf(queue, Batch<T>::packed(A.data, chunk.A.first.rows, chunk.A.first.cols, A.cols),
              Batch<T>::packed(tau.data, k, 1, tau.cols), info_->data, work_.data());
    hybrid::copy(queue, A, matrices);
    hybrid::copy(queue, tau, flattened(staged.tau));
    pending_ = chunk;
  }

  /// Waits for the chunk, if there is one, and puts its results in place.
  void collect() {
    if (pending_) {
      side_.queue().sync();
      const Problems<T> staged = pending_->packed_in(pinned_.data());
      if (stages_matrices_) {
        copy_on_cores(staged.A, pending_->A);
      }
      copy_on_cores(staged.tau, pending_->tau);
      pending_.reset();
    }
  }

 private:
  bool stages_matrices_;
  Scratch device_;
  hybrid::Temporary<Info> info_;
  Scratch work_;
  SideQueue side_;
  PinnedScratch pinned_;
  std::optional<Problems<T>> pending_;
};

/// Streams matrices through the device. The constructor takes all memory.
template <Scalar T>
class Pipeline {
 public:
  /// A chunk gets up to `room` bytes, or else one matrix.
  Pipeline(Queue& queue, Problems<T> problems, std::size_t room)
      : problems_(problems),
        chunk_(std::clamp(static_cast<Index>(room / problems.bytes_each()), Index{1},
                          ceil_div(problems.count(), slots))),
        rounds_(ceil_div(problems.count(), chunk_)) {
    const std::size_t work = bytes_in_parts(problems.count(), chunk_, [&](Index count) {
      return qr::geqrf_workspace<T>(qr::limits_of(queue), problems.A.first.rows,
                                    problems.A.first.cols, count);
    });
    for (Index i = 0; i < lesser(slots, rounds_); ++i) {
      slots_.emplace_back(queue, problems.slice(0, chunk_), work, !needs_no_staging(problems.A));
    }
  }

  /// The cores factor a part of `theirs` after starting each chunk, and so while the device works.
  void run(Problems<T> theirs) {
    const Index part = ceil_div(theirs.count(), rounds_);
    for (const auto [first, count] : Blocks{problems_.count(), chunk_}) {
      const Index round = first / chunk_;
      Slot<T>& slot = slots_[round % slots];
      slot.collect();
      slot.start(problems_.slice(first, count));
      const Index done = lesser(round * part, theirs.count());
      factor_on_cores(theirs.slice(done, lesser(part, theirs.count() - done)));
    }
    for (Index round = greater<Index>(rounds_ - slots, 0); round < rounds_; ++round) {
      slots_[round % slots].collect();
    }
  }

 private:
  Problems<T> problems_;
  Index chunk_;
  Index rounds_;
  std::deque<Slot<T>> slots_;
};

}  // namespace

template <Scalar T>
void geqrf(Queue& queue, HostBatch<T> A, HostBatch<T> tau) {
  if (A.first.empty() || A.count == 0) {
    return;
  }
  const Problems<T> all{A, tau};
  const auto tuned = tuning::host_batch_plan(A.first.rows, A.first.cols, A.count);
  const Route route =
      hybrid::forced_route().value_or(queue.runs_kernels() ? tuned.route : Route::cpu);
  if (route == Route::cpu) {
    factor_on_cores(all);
    return;
  }

  // Half of the budget is left to workspace.
  const std::size_t room = hybrid::device_budget() / (2 * slots);
  if (all.bytes_each() > lesser(room, largest_staged)) {
    const hybrid::Plan plan = hybrid::plan_for(hybrid::Algorithm::geqrf, A.first);
    for (Index b = 0; b < A.count; ++b) {
      geqrf(queue, plan, A[b], tau[b].data);
    }
    queue.sync();
    return;
  }

  const Index streamed = A.count - (route == Route::hybrid ? A.count / tuned.cpu_part : 0);
  std::unique_ptr<Pipeline<T>> pipeline;
  const auto prepare = [&] {
    pipeline =
        std::make_unique<Pipeline<T>>(queue, all.slice(0, streamed), lesser(room, chunk_bytes));
  };
  if (hybrid::try_on_device(queue, route, prepare)) {
    pipeline->run(all.slice(streamed, A.count - streamed));
  } else {
    factor_on_cores(all);
  }
}

#define TEPHRA_INSTANTIATE(T) template void geqrf(Queue&, HostBatch<T>, HostBatch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
