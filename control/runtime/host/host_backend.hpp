// The back end for machines without a GPU.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "control/runtime/backend.hpp"

namespace tephra {

/// One "device" whose memory is the host's. Work is done by the time it has been queued, so there
/// is nothing for streams and events to order.
class HostBackend : public Backend {
 public:
  HostBackend();

  [[nodiscard]] std::string_view name() const override { return "host"; }
  [[nodiscard]] std::string description() const override { return "OpenMP over LAPACK"; }
  [[nodiscard]] bool runs_kernels() const override { return false; }

  [[nodiscard]] int device_count() const override { return 1; }
  [[nodiscard]] int current_device() const override { return 0; }
  void set_device(int /*device*/) override {}
  const DeviceLimits& limits(int /*device*/) override { return limits_; }

  void* allocate(Memory kind, std::size_t bytes) override;
  void release(Memory kind, void* memory) override;
  Memory locate(const void* address) override;
  MemoryUsage memory_usage() override;
  void fill(void* memory, int byte, std::size_t bytes, Stream stream) override;
  void copy(const Copy& what, Stream stream) override;

  void* allocate_scratch(std::size_t bytes, Stream stream) override;
  void release_scratch(void* memory, Stream stream) override;
  void trim_scratch() override {}

  Stream create_stream() override { return nullptr; }
  void destroy_stream(Stream /*stream*/) override {}
  void sync_stream(Stream /*stream*/) override {}
  bool capturing(Stream /*stream*/) override { return false; }
  void run_on_cpu(const std::function<void()>& work, Stream /*stream*/) override { work(); }

  Stream acquire_side_stream(Stream main) override { return main; }
  void release_side_stream(Stream /*side*/) override {}
  void order_after(Stream /*later*/, Stream /*earlier*/) override {}

  // Any address but null will do for an event.
  Event create_event(bool /*timed*/) override { return this; }
  void destroy_event(Event /*event*/) override {}
  void record_event(Event /*event*/, Stream /*stream*/) override {}
  void wait_event(Stream /*stream*/, Event /*event*/) override {}
  bool event_reached(Event /*event*/) override { return true; }
  void sync_event(Event /*event*/) override {}

  [[nodiscard]] bool has(Library /*library*/) const override { return false; }
  Handle acquire_handle(Library /*library*/, Stream /*stream*/) override { return nullptr; }
  void release_handle(Library /*library*/, Handle /*handle*/, Stream /*stream*/,
                      bool /*ours*/) override {}
  void bind_handle(Library /*library*/, Handle /*handle*/, Stream /*stream*/) override {}

 private:
  struct Allocation {
    Memory kind;
    const void* end;
  };

  DeviceLimits limits_;
  std::mutex mutex_;
  std::map<const void*, Allocation, std::less<>> allocations_;  ///< By first byte, for locate().
};

}  // namespace tephra
