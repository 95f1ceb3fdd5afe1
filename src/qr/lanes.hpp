// Runs an algorithm's steps over a batch: side by side on several streams where that pays, and in
// rounds where the workspace would otherwise grow too large.
//
// An algorithm is a function of a plan and of `steps`. It hands each step to steps.take() as a
// function of a Lane, which carves its workspace from the lane's arena and launches unless the lane
// is a rehearsal. Rehearsing the algorithm finds the workspace of its hungriest step.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "control/core/view.hpp"
#include "control/runtime/workspace.hpp"
#include "src/common/streams.hpp"
#include "src/common/workspace_limit.hpp"
#include "src/qr/planner.hpp"

namespace tephra::qr {

/// Part of a batch, on a queue of its own. Its steps run in order, so each has all its workspace.
struct Lane {
  Queue* queue;  ///< Null in a rehearsal.
  Index first;
  Index count;
  Arena arena;

  template <class T>
  [[nodiscard]] Batch<T> part(const Batch<T>& all) const {
    return all.slice(first, count);
  }
  [[nodiscard]] Info* part(Info* all) const { return all == nullptr ? nullptr : all + first; }

  /// Takes the steps of `algorithm` in this lane, within one of its own steps. They number its
  /// matrices from 0, and leave alone what it has taken from its arena.
  template <class Algorithm>
  void nest(Algorithm algorithm);
};

class Steps {
 public:
  explicit Steps(std::span<const Lane> lanes) : lanes_(lanes) {}

  template <class Step>
  void take(Step step) {
    for (Lane lane : lanes_) {
      step(lane);
      bytes_ = greater(bytes_, lane.arena.bytes());
    }
  }

  /// The most workspace that a step has needed in a lane.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::span<const Lane> lanes_;
  std::size_t bytes_ = 0;
};

template <class Algorithm>
void Lane::nest(Algorithm algorithm) {
  const Lane inner{queue, 0, count, arena};
  Steps steps({&inner, 1});
  algorithm(steps);
  arena.take<std::byte>(static_cast<Index>(steps.bytes() - arena.bytes()));
}

template <Scalar T, class Algorithm>
class Schedule {
 public:
  /// For `plan.count` matrices on up to `streams` streams, within `limit` bytes.
  Schedule(const Planner<T>& plan, int streams, std::size_t limit, Algorithm algorithm)
      : plan_(plan),
        total_(plan.count),
        lanes_(lesser(streams, Streams::most)),
        algorithm_(algorithm) {
    for (;; plan_.count = ceil_div<Index>(plan_.count, 2)) {
      lanes_ = static_cast<int>(lesser<Index>(lanes_, plan_.count));
      const Lane rehearsal{nullptr, 0, lane_count(), Arena()};
      Steps steps({&rehearsal, 1});
      algorithm_(plan_, steps);
      lane_bytes_ = steps.bytes();
      if (bytes() <= limit || plan_.count == 1) {
        return;
      }
    }
  }

  [[nodiscard]] std::size_t bytes() const { return lanes_ * lane_bytes_; }

  void run(Queue& queue, void* workspace) const {
    Streams streams(queue, lanes_);
    std::array<Lane, Streams::most> lanes{};
    for (int i = 0; i < lanes_; ++i) {
      lanes[i].queue = &streams[i];
      lanes[i].arena = Arena(static_cast<std::byte*>(workspace) + i * lane_bytes_);
    }
    for (Index first = 0; first < total_;) {
      int busy = 0;
      for (; busy < lanes_ && first < total_; ++busy, first += lane_count()) {
        lanes[busy].first = first;
        lanes[busy].count = lesser(lane_count(), total_ - first);
      }
      Steps steps({lanes.data(), static_cast<std::size_t>(busy)});
      algorithm_(plan_, steps);
    }
  }

 private:
  [[nodiscard]] Index lane_count() const { return ceil_div<Index>(plan_.count, lanes_); }

  Planner<T> plan_;  ///< For the matrices of one round.
  Index total_;
  int lanes_;
  std::size_t lane_bytes_ = 0;
  Algorithm algorithm_;
};

/// The step that applies a block of reflectors: C = op(Q) C or C op(Q).
template <Scalar T>
void take_update(const Planner<T>& plan, Steps& steps, Side side, Op op, Batch<T> V, Batch<T> tau,
                 Batch<T> C) {
  const UpdateShape shape =
      side == Side::left ? plan.update(V.rows, C.cols, V.cols) : plan.whole_update(V.rows, V.cols);
  steps.take([&](Lane& lane) {
    const Batch<T> W = update_workspace(lane.arena, shape, lane.part(C));
    if (lane.queue != nullptr) {
      apply_reflectors(*lane.queue, shape, side, op, lane.part(V), lane.part(tau), lane.part(C), W);
    }
  });
}

}  // namespace tephra::qr
