// The seam between the library and the machine it runs on.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "control/core/config.hpp"
#include "control/runtime/device.hpp"
#include "control/runtime/handles.hpp"

namespace tephra {

enum class Memory : char { device, pinned, pageable };

struct MemoryUsage {
  std::size_t free;
  std::size_t total;
};

/// `runs` runs of `run_bytes` bytes, whose starts lie a pitch apart, in any kinds of memory.
struct Copy {
  void* to;
  std::size_t to_pitch;
  const void* from;
  std::size_t from_pitch;
  std::size_t run_bytes;
  std::size_t runs;
};

/// Memory, streams and events. Every method may be called from any thread, throws Error when it
/// fails, and acts on the current device unless it takes one. A null stream is the default stream.
class TEPHRA_EXPORT Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// "cuda", "host", ...
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// What it is made of, for people: versions of drivers and libraries.
  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual bool runs_kernels() const = 0;

  [[nodiscard]] virtual int device_count() const = 0;
  [[nodiscard]] virtual int current_device() const = 0;
  virtual void set_device(int device) = 0;
  /// Valid for the life of the process, and cheap after the first call.
  virtual const DeviceLimits& limits(int device) = 0;

  /// At least one byte of device or pinned memory, aligned to 256 bytes.
  virtual void* allocate(Memory kind, std::size_t bytes) = 0;
  virtual void release(Memory kind, void* memory) = 0;
  virtual Memory locate(const void* address) = 0;
  virtual MemoryUsage memory_usage() = 0;
  virtual void fill(void* memory, int byte, std::size_t bytes, Stream stream) = 0;
  virtual void copy(const Copy& what, Stream stream) = 0;

  /// Device memory whose life begins and ends in the order of `stream`.
  virtual void* allocate_scratch(std::size_t bytes, Stream stream) = 0;
  virtual void release_scratch(void* memory, Stream stream) = 0;
  /// Returns to the system the idle scratch memory of every device.
  virtual void trim_scratch() = 0;

  /// A stream that is ordered against the default stream.
  virtual Stream create_stream() = 0;
  /// Does not wait, and cancels nothing.
  virtual void destroy_stream(Stream stream) = 0;
  virtual void sync_stream(Stream stream) = 0;
  virtual bool capturing(Stream stream) = 0;

  /// Has the CPU do `work` in its turn on `stream`. Only where device memory is the host's.
  virtual void run_on_cpu(const std::function<void()>& work, Stream stream) = 0;

  /// A high-priority stream that nothing else holds up, for work that forks from `main`.
  virtual Stream acquire_side_stream(Stream main) = 0;
  virtual void release_side_stream(Stream side) = 0;
  /// Makes what `later` gets from now on wait for what `earlier` has got so far.
  virtual void order_after(Stream later, Stream earlier) = 0;

  virtual Event create_event(bool timed) = 0;
  virtual void destroy_event(Event event) = 0;
  virtual void record_event(Event event, Stream stream) = 0;
  virtual void wait_event(Stream stream, Event event) = 0;
  virtual bool event_reached(Event event) = 0;
  virtual void sync_event(Event event) = 0;

  [[nodiscard]] virtual bool has(Library library) const = 0;
  /// A handle on `stream` with default settings, or null if the back end has no such library.
  virtual Handle acquire_handle(Library library, Stream stream) = 0;
  /// `stream` is asked whether it is idle only if it is `ours`. A borrowed one may have gone.
  virtual void release_handle(Library library, Handle handle, Stream stream, bool ours) = 0;
  /// Puts `handle` on `stream`, without touching one that is there already.
  virtual void bind_handle(Library library, Handle handle, Stream stream) = 0;
};

/// The back end of this process: the one that MAGMA_BACKEND names, else the accelerator if it is
/// available, else the host. It is chosen on first use and never destroyed, so static constructors
/// and destructors may call this. Throws, on every call, if MAGMA_BACKEND cannot be honoured.
TEPHRA_EXPORT Backend& backend();

/// Why backend() is the host back end; empty if it is not.
TEPHRA_EXPORT std::string_view why_on_host();

/// The back end that runs kernels. Each build of libmagma_device defines this once. Throws an
/// Error that gives the reason if there is none.
std::unique_ptr<Backend> make_accelerator();

}  // namespace tephra
