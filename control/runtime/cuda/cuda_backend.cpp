// The back end for NVIDIA's GPUs and, as platform.hpp explains, for AMD's.
#include <cuda_runtime_api.h>

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"
#include "control/runtime/cuda/check.hpp"
#include "control/runtime/cuda/handles.hpp"
#include "control/runtime/cuda/limits.hpp"
#include "control/runtime/cuda/platform.hpp"
#include "control/runtime/cuda/scratch_pool.hpp"
#include "control/runtime/cuda/side_streams.hpp"
#include "control/runtime/cuda/spares.hpp"

namespace tephra {
namespace cuda {
namespace {

cudaStream_t as_stream(Stream stream) {
  return static_cast<cudaStream_t>(stream);
}

cudaEvent_t as_event(Event event) {
  return static_cast<cudaEvent_t>(event);
}

/// What we keep for one GPU. All of it is made on demand, so a GPU that is not used gets no
/// context.
struct Gpu {
  std::mutex limits_mutex;
  std::atomic<bool> limits_read = false;
  std::string name;
  DeviceLimits limits;
  ScratchPool scratch;
  Spares<cudaStream_t> idle_streams;  ///< Making one takes as long as a small routine.
  SideStreams side_streams;
  Handles handles;
};

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(int count) : gpus_(static_cast<std::size_t>(count)) {}

  [[nodiscard]] std::string_view name() const override { return platform::name(); }
  [[nodiscard]] bool runs_kernels() const override { return true; }
  [[nodiscard]] std::string description() const override { return platform::description(); }

  [[nodiscard]] int device_count() const override { return static_cast<int>(gpus_.size()); }

  [[nodiscard]] int current_device() const override {
    int device = 0;
    check(cudaGetDevice(&device), "cudaGetDevice");
    return device;
  }

  void set_device(int device) override {
    const OutsideCapture outside;
    check(cudaSetDevice(device), "cudaSetDevice");
  }

  const DeviceLimits& limits(int device) override {
    Gpu& known = gpu(device);
    if (!known.limits_read) {
      const std::scoped_lock lock(known.limits_mutex);
      if (!known.limits_read) {
        known.limits = read_limits(device, known.name);
        known.limits_read = true;
      }
    }
    return known.limits;
  }

  void* allocate(Memory kind, std::size_t bytes) override {
    const OutsideCapture outside;
    void* memory = nullptr;
    if (kind == Memory::device) {
      check(cudaMalloc(&memory, bytes), "cudaMalloc");
      return memory;
    }
    try {
      check(cudaHostAlloc(&memory, bytes, cudaHostAllocPortable), "cudaHostAlloc");
    } catch (const Error& error) {
      throw Error(ErrorCode::host_allocation, error.what());
    }
    return memory;
  }

  void release(Memory kind, void* memory) override {
    const OutsideCapture outside;
    const cudaError_t status = kind == Memory::device ? cudaFree(memory) : cudaFreeHost(memory);
    if (status == cudaErrorInvalidValue) {
      cudaGetLastError();
      throw Error(ErrorCode::invalid_pointer, "the pointer is not from the matching allocator");
    }
    check_release(status, kind == Memory::device ? "cudaFree" : "cudaFreeHost");
  }

  Memory locate(const void* address) override { return platform::locate(address); }

  MemoryUsage memory_usage() override {
    const OutsideCapture outside;
    MemoryUsage usage{};
    check(cudaMemGetInfo(&usage.free, &usage.total), "cudaMemGetInfo");
    return usage;
  }

  void fill(void* memory, int byte, std::size_t bytes, Stream stream) override {
    check(cudaMemsetAsync(memory, byte, bytes, as_stream(stream)), "cudaMemsetAsync");
  }

  void copy(const Copy& what, Stream stream) override {
    const auto [to, to_pitch, from, from_pitch, run_bytes, runs] = what;
    if (runs == 1 || (to_pitch == run_bytes && from_pitch == run_bytes)) {
      copy_bytes(to, from, runs * run_bytes, stream);
    } else if (greater(to_pitch, from_pitch) <= max_pitch()) {
      check(cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, run_bytes, runs, cudaMemcpyDefault,
                              as_stream(stream)),
            "cudaMemcpy2DAsync");
    } else {
      for (std::size_t run = 0; run < runs; ++run) {
        copy_bytes(static_cast<std::byte*>(to) + run * to_pitch,
                   static_cast<const std::byte*>(from) + run * from_pitch, run_bytes, stream);
      }
    }
  }

  void* allocate_scratch(std::size_t bytes, Stream stream) override {
    return current_gpu().scratch.allocate(bytes, as_stream(stream));
  }

  void release_scratch(void* memory, Stream stream) override {
    current_gpu().scratch.release(memory, as_stream(stream));
  }

  void trim_scratch() override {
    for (Gpu& each : gpus_) {
      each.scratch.trim();
      const OutsideCapture outside;
      while (cudaStream_t idle = each.idle_streams.take()) {
        check_release(cudaStreamDestroy(idle), "cudaStreamDestroy");
      }
    }
  }

  Stream create_stream() override {
    const OutsideCapture outside;
    cudaStream_t stream = current_gpu().idle_streams.take();
    if (stream == nullptr) {
      check(cudaStreamCreate(&stream), "cudaStreamCreate");
    }
    return stream;
  }

  void destroy_stream(Stream stream) override {
    const OutsideCapture outside;
    if (!is_idle(stream) || !current_gpu().idle_streams.put(as_stream(stream))) {
      check_release(cudaStreamDestroy(as_stream(stream)), "cudaStreamDestroy");
    }
  }

  void sync_stream(Stream stream) override {
    const OutsideCapture outside;
    check(cudaStreamSynchronize(as_stream(stream)), "cudaStreamSynchronize");
  }

  bool capturing(Stream stream) override {
    cudaStreamCaptureStatus status{};
    check(cudaStreamIsCapturing(as_stream(stream), &status), "cudaStreamIsCapturing");
    return status != cudaStreamCaptureStatusNone;
  }

  void run_on_cpu(const std::function<void()>& /*work*/, Stream /*stream*/) override {
    throw Error(ErrorCode::not_supported, "the CPU cannot reach the GPU's memory");
  }

  Stream acquire_side_stream(Stream main) override {
    return current_gpu().side_streams.acquire(as_stream(main));
  }

  void release_side_stream(Stream side) override {
    current_gpu().side_streams.release(as_stream(side));
  }

  void order_after(Stream later, Stream earlier) override {
    current_gpu().side_streams.order_after(as_stream(later), as_stream(earlier));
  }

  Event create_event(bool timed) override {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, timed ? cudaEventDefault : cudaEventDisableTiming),
          "cudaEventCreateWithFlags");
    return event;
  }

  void destroy_event(Event event) override {
    check_release(cudaEventDestroy(as_event(event)), "cudaEventDestroy");
  }

  void record_event(Event event, Stream stream) override {
    check(cudaEventRecord(as_event(event), as_stream(stream)), "cudaEventRecord");
  }

  void wait_event(Stream stream, Event event) override {
    check(cudaStreamWaitEvent(as_stream(stream), as_event(event), 0), "cudaStreamWaitEvent");
  }

  bool event_reached(Event event) override {
    const OutsideCapture outside;
    return check_finished(cudaEventQuery(as_event(event)), "cudaEventQuery");
  }

  void sync_event(Event event) override {
    const OutsideCapture outside;
    check(cudaEventSynchronize(as_event(event)), "cudaEventSynchronize");
  }

  [[nodiscard]] bool has(Library /*library*/) const override { return platform::has_libraries(); }

  Handle acquire_handle(Library library, Stream stream) override {
    return current_gpu().handles.acquire(library, as_stream(stream));
  }

  void release_handle(Library library, Handle handle, Stream stream, bool ours) override {
    current_gpu().handles.release(
        library, {handle, ours ? std::nullopt : std::optional(stream), ours && is_idle(stream)});
  }

  void bind_handle(Library library, Handle handle, Stream stream) override {
    Handles::bind(library, handle, as_stream(stream));
  }

 private:
  Gpu& gpu(int device) { return gpus_.at(static_cast<std::size_t>(device)); }
  Gpu& current_gpu() { return gpu(current_device()); }

  bool is_idle(Stream stream) {
    const OutsideCapture outside;
    return !capturing(stream) &&
           check_finished(cudaStreamQuery(as_stream(stream)), "cudaStreamQuery");
  }

  [[nodiscard]] std::size_t max_pitch() const {
    return static_cast<std::size_t>(attribute(cudaDevAttrMaxPitch, current_device()));
  }

  static void copy_bytes(void* to, const void* from, std::size_t bytes, Stream stream) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, as_stream(stream)),
          "cudaMemcpyAsync");
  }

  std::vector<Gpu> gpus_;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Backend> make_accelerator() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) {
    return std::make_unique<cuda::CudaBackend>(count);
  }
  const std::string reason =
      cuda::platform::why_no_gpu(status == cudaSuccess ? cudaErrorNoDevice : status);
  cudaGetLastError();
  throw Error(ErrorCode::not_supported, "there is no usable GPU: " + reason);
}

}  // namespace tephra
