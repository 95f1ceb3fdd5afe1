#include "control/runtime/cuda/side_streams.hpp"

#include <algorithm>
#include <optional>

#include "control/runtime/cuda/check.hpp"

namespace tephra::cuda {
namespace {

/// Identifies the capture that `stream` is in.
std::optional<unsigned long long> capture_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status{};
  unsigned long long id = 0;  // CUDA gives none for a capture that has failed.
  check(cudaStreamGetCaptureInfo(stream, &status, &id), "cudaStreamGetCaptureInfo");
  return status == cudaStreamCaptureStatusNone ? std::nullopt : std::optional(id);
}

cudaStream_t make_side_stream() {
  int lowest = 0;
  int highest = 0;
  check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "cudaDeviceGetStreamPriorityRange");
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest),
        "cudaStreamCreateWithPriority");
  return stream;
}

}  // namespace

bool SideStreams::can_serve(const Side& side, cudaStream_t main) {
  if (side.held) {
    return false;
  }
  // A stream that was forked into a capture stays there, past its join, until the capture ends.
  if (const auto capture = capture_of(side.stream)) {
    return side.last_main == main && capture == capture_of(main);
  }
  // Unfinished work for another queue would make this one wait for that one.
  return side.last_main == main || check_finished(cudaStreamQuery(side.stream), "cudaStreamQuery");
}

cudaStream_t SideStreams::acquire(cudaStream_t main) {
  const OutsideCapture outside;
  const std::scoped_lock lock(mutex_);
  auto side = std::ranges::find_if(sides_, [&](const Side& s) { return can_serve(s, main); });
  if (side == sides_.end()) {
    sides_.reserve(sides_.size() + 1);  // First, so that no stream is lost if this throws.
    side = sides_.insert(sides_.end(), {make_side_stream(), main, false});
  }
  side->last_main = main;
  side->held = true;
  return side->stream;
}

void SideStreams::release(cudaStream_t side) {
  const std::scoped_lock lock(mutex_);
  std::ranges::find(sides_, side, &Side::stream)->held = false;
}

void SideStreams::order_after(cudaStream_t later, cudaStream_t earlier) {
  cudaEvent_t event = events_.take();
  if (event == nullptr) {
    const OutsideCapture outside;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreateWithFlags");
  }
  cudaError_t status = cudaEventRecord(event, earlier);
  if (status == cudaSuccess) {
    status = cudaStreamWaitEvent(later, event, 0);
  }
  // A wait refers to the record that preceded it, so the event is free again at once.
  if (!events_.put(event)) {
    cudaEventDestroy(event);
  }
  check(status, "ordering two streams");
}

}  // namespace tephra::cuda
