// A thread of a kernel, as a coroutine with a stack of its own.
#pragma once

#include <cstddef>

#if !defined(__x86_64__)
#include <ucontext.h>
#endif

namespace tephra::emulator {

class Fiber {
 public:
  Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  /// Makes the next resume() call `entry`, which never returns. What the fiber was doing is
  /// dropped.
  void reset(void (*entry)());
  /// Runs the fiber until it suspends.
  void resume();
  /// Called on the fiber: goes back to resume().
  void suspend();

 private:
  static constexpr std::size_t stack_bytes = std::size_t{128} << 10;

  std::byte* stack_;
#if defined(__x86_64__)
  void* own_ = nullptr;
  void* caller_ = nullptr;
#else
  ucontext_t own_{};
  ucontext_t caller_{};
#endif
};

}  // namespace tephra::emulator
