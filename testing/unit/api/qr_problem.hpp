// A batch in double precision, for tests of what surrounds the numerics.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "magma_v2.h"
#include "testing/unit/support/buffer.hpp"

namespace tephra::test {

struct QrShape {
  magma_int_t m;
  magma_int_t n;
  magma_int_t count;
};

struct QrProblem : QrShape {
  static constexpr magma_int_t stale_info = 77;

  /// `arrays` is where the pointer and info arrays live.
  explicit QrProblem(QrShape shape, Memory arrays = Memory::device)
      : QrShape(shape),
        input(values(1)),
        A(input),
        tau(std::vector<double>(static_cast<std::size_t>(Index{reflectors()} * count), -1)),
        A_array(A.pointers(count, Index{m} * n), arrays),
        tau_array(tau.pointers(count, reflectors()), arrays),
        info(std::vector<magma_int_t>(static_cast<std::size_t>(count), stale_info), arrays) {}

  [[nodiscard]] magma_int_t reflectors() const { return std::min(m, n); }

  /// Entries in (-1, 1) for the whole batch.
  [[nodiscard]] std::vector<double> values(std::uint32_t seed) const {
    std::vector<double> entries(static_cast<std::size_t>(Index{m} * n * count));
    for (double& entry : entries) {
      seed = 1664525 * seed + 1013904223;
      entry = seed / 0x1p31 - 1;
    }
    return entries;
  }

  magma_int_t factor(magma_queue_t queue) const {
    return magma_dgeqrf_batched(m, n, A_array.data(), m, tau_array.data(), info.data(), count,
                                queue);
  }

  magma_int_t factor(void* work, magma_int_t lwork, magma_queue_t queue) const {
    return magma_dgeqrf_batched_work(m, n, A_array.data(), m, tau_array.data(), info.data(), work,
                                     &lwork, count, queue);
  }

  [[nodiscard]] magma_int_t workspace() const {
    magma_int_t lwork = -1;
    magma_dgeqrf_batched_work(m, n, nullptr, m, nullptr, nullptr, nullptr, &lwork, count, nullptr);
    return lwork;
  }

  /// Whether info is zero, tau is written, and each column of R is as long as that of `input`.
  [[nodiscard]] bool factored() const {
    const std::vector<double> output = A.download();
    for (Index column = 0; column < Index{n} * count; ++column) {
      double difference = 0;
      for (Index i = 0; i < m; ++i) {
        const auto at = static_cast<std::size_t>(column * m + i);
        difference += input[at] * input[at] - (i <= column % n ? output[at] * output[at] : 0);
      }
      if (std::isnan(difference) || std::abs(difference) > 1e-10 * m) {
        return false;
      }
    }
    return std::ranges::count(info.download(), 0) == count &&
           std::ranges::count(tau.download(), -1) == 0;
  }

  [[nodiscard]] bool untouched() const {
    return A.download() == input && std::ranges::count(tau.download(), -1) == tau.size() &&
           std::ranges::count(info.download(), stale_info) == count;
  }

  std::vector<double> input;
  Buffer<double> A;
  Buffer<double> tau;
  Buffer<double*> A_array;
  Buffer<double*> tau_array;
  Buffer<magma_int_t> info;
};

}  // namespace tephra::test
