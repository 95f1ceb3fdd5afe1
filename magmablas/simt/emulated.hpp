// The primitives of simt.hpp for a host compiler. The tests' emulator defines those that are only
// declared here. A build with no GPU back end has no kernels to need them.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "control/core/error.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/simt/grid.hpp"

#define TEPHRA_DEVICE inline
#define TEPHRA_UNROLL
#define TEPHRA_NO_UNROLL

namespace tephra::simt {

namespace emulator {

struct Program {
  void (*run)(const void* kernel);
  const void* kernel;
  std::size_t bytes;  ///< Of the kernel, which a launch copies.
  int max_threads;
};

void launch(Queue& queue, const Grid& grid, const Program& program);
std::uint64_t shuffle(std::uint64_t bits, int lane);
void copy_async(void* shared, const void* global, int bytes);
/// The same shared address in block `rank` of the cluster.
void* map_to_block(void* shared, int rank);
void require(bool holds, const char* fault);

/// The hardware's estimates are good to about 20 bits; these are no better.
template <class R>
R coarsen(R exact) {
  return exact * (1 - static_cast<R>(0x1p-20));
}

}  // namespace emulator

int thread_index();
int block_size();
int block_index();
void* shared_memory();
void sync_warp();
void sync_block();
void sync_cluster();
bool any(bool predicate);
void wait_copies();

class Inbox {
 public:
  void open() { bytes_ = deliveries_ = 0; }

  template <class Word>
  void send_word(int rank, Word& place, Word value) {
    *static_cast<Word*>(emulator::map_to_block(&place, rank)) = value;
    static_cast<Inbox*>(emulator::map_to_block(this, rank))->bytes_ += sizeof value;
  }

  void receive(int bytes, int delivery) {
    sync_cluster();
    if (thread_index() == 0) {
      emulator::require(bytes_ == bytes && deliveries_ == delivery, "a delivery is miscounted");
      bytes_ = 0;
      ++deliveries_;
    }
  }

 private:
  int bytes_;
  int deliveries_;
};

template <class Word>
Word shuffle_word(Word value, int lane) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = emulator::shuffle(bits, lane);
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class Word>
Word shuffle_word_xor(Word value, int mask) {
  return shuffle_word(value, (thread_index() % warp_size) ^ mask);
}

template <int Bytes>
void copy_bytes_async(void* shared, const void* global) {
  emulator::copy_async(shared, global, Bytes);
}

template <class T>
T* in_global_memory(T* pointer) {
  return pointer;
}

template <class Integer>
Integer afresh(Integer value) {
  return value;
}

template <class R>
R estimate_reciprocal(R x) {
  return emulator::coarsen(1 / x);
}

template <class R>
R estimate_rsqrt(R x) {
  return emulator::coarsen(1 / std::sqrt(x));
}

inline constexpr bool has_fp64_tensor_cores = false;
void tensor_mma(double (&c)[2][2], const double (&a)[2][2], const double (&b)[2]) = delete;

template <class Kernel>
void launch([[maybe_unused]] Queue& queue, [[maybe_unused]] const Grid& grid,
            [[maybe_unused]] const Kernel& kernel) {
#if defined(TEPHRA_EMULATOR)
  const auto run = [](const void* erased) { (*static_cast<const Kernel*>(erased))(); };
  emulator::launch(queue, grid, {run, &kernel, sizeof kernel, Kernel::max_threads});
#else
  throw Error(ErrorCode::not_supported, "this build has no kernels");
#endif
}

}  // namespace tephra::simt
