#include "testing/emulator/fiber.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace tephra::emulator {

Fiber::Fiber()
    : stack_(static_cast<std::byte*>(mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (stack_ == MAP_FAILED) {
    throw std::bad_alloc();
  }
}

Fiber::~Fiber() {
  munmap(stack_, stack_bytes);
}

#if defined(__x86_64__)

// swapcontext makes a system call, and would take most of the time of the tests.
extern "C" void tephra_switch_stacks(void** leave, void* enter);
asm(R"(
  .text
  .hidden tephra_switch_stacks
  .globl tephra_switch_stacks
tephra_switch_stacks:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  pop %rax
  jmp *%rax
)");

void Fiber::reset(void (*entry)()) {
  // Stacks that all began at one offset would fight over the same cache sets.
  const std::size_t stagger = reinterpret_cast<std::uintptr_t>(stack_) / stack_bytes % 64 * 320;
  auto* const top = reinterpret_cast<void (**)()>(stack_ + stack_bytes - stagger);
  top[-1] = nullptr;  // Where entry would return to.
  top[-2] = entry;
  own_ = static_cast<void*>(top - 8);
}

void Fiber::resume() {
  tephra_switch_stacks(&caller_, own_);
}

void Fiber::suspend() {
  tephra_switch_stacks(&own_, caller_);
}

#else

void Fiber::reset(void (*entry)()) {
  getcontext(&own_);
  own_.uc_stack.ss_sp = stack_;
  own_.uc_stack.ss_size = stack_bytes;
  makecontext(&own_, entry, 0);
}

void Fiber::resume() {
  swapcontext(&caller_, &own_);
}

void Fiber::suspend() {
  swapcontext(&own_, &caller_);
}

#endif

}  // namespace tephra::emulator
