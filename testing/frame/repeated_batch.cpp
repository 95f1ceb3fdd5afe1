#include "testing/frame/repeated_batch.hpp"

#include <array>
#include <cmath>
#include <type_traits>

#include "testing/frame/random.hpp"

namespace tephra::testing {

std::span<const RepeatedBatch::Call> RepeatedBatch::calls() {
  using Of = const RepeatedBatch&;
  static constexpr auto geqrf = [](Of p, Info count) -> int {
    return magma_sgeqrf_batched(p.n_, p.n_, p.A_.pointers(), p.n_, p.vectors_.pointers(),
                                p.info_.as<Info>(), count, p.queue_);
  };
  static constexpr auto orgqr = [](Of p, Info count) -> int {
    return magma_sorgqr_batched(p.n_, p.n_, p.n_, p.A_.pointers(), p.n_, p.vectors_.pointers(),
                                p.info_.as<Info>(), count, p.queue_);
  };
  static constexpr auto getrf = [](Of p, Info count) -> int {
    return magma_sgetrf_batched(p.n_, p.n_, p.A_.pointers(), p.n_, p.pivots_.pointers(),
                                p.info_.as<Info>(), count, p.queue_);
  };
  static constexpr auto getrs = [](Of p, Info count) -> int {
    return magma_sgetrs_batched(MagmaNoTrans, p.n_, p.n_, p.A_.pointers(), p.n_,
                                p.pivots_.pointers(), p.X_.pointers(), p.n_, count, p.queue_);
  };
  static constexpr auto table = std::to_array<Call>({
      {"geqrf", false, geqrf},
      {"geqrf+orgqr", false,
       [](Of p, Info count) { return geqrf(p, count) != 0 ? -1 : orgqr(p, count); }},
      {"gels", false,
       [](Of p, Info count) -> int {
         return magma_sgels_batched(MagmaNoTrans, p.n_, p.n_, 1, p.A_.pointers(), p.n_,
                                    p.X_.pointers(), p.n_, p.info_.as<Info>(), count, p.queue_);
       }},
      {"getrf", false, getrf},
      {"getrf+getrs", false,
       [](Of p, Info count) { return getrf(p, count) != 0 ? -1 : getrs(p, count); }},
      {"potrf", false,
       [](Of p, Info count) -> int {
         return magma_spotrf_batched(MagmaLower, p.n_, p.A_.pointers(), p.n_, p.info_.as<Info>(),
                                     count, p.queue_);
       }},
      {"posv", false,
       [](Of p, Info count) -> int {
         return magma_sposv_batched(MagmaUpper, p.n_, 1, p.A_.pointers(), p.n_, p.X_.pointers(),
                                    p.n_, p.info_.as<Info>(), count, p.queue_);
       }},
      {"gemm", false,
       [](Of p, Info count) {
         magma_sgemm_batched(MagmaNoTrans, MagmaTrans, p.n_, p.n_, p.n_, 1.0F / p.n_,
                             p.A_.pointers(), p.n_, p.A_.pointers(), p.n_, 1, p.X_.pointers(), p.n_,
                             count, p.queue_);
         return 0;
       }},
      {"syevd", true,
       [](Of p, Info count) -> int {
         return magma_ssyevd_batched(MagmaVec, MagmaLower, p.n_, p.A_.pointers(), p.n_,
                                     p.vectors_.pointers(), p.info_.as<Info>(), count, p.queue_);
       }},
      {"gesvj", true,
       [](Of p, Info count) -> int {
         return magma_sgesvj_batched(MagmaVec, MagmaVec, p.n_, p.n_, p.A_.pointers(), p.n_,
                                     p.vectors_.pointers(), p.A_.pointers(), p.n_, p.X_.pointers(),
                                     p.n_, p.info_.as<Info>(), count, p.queue_);
       }},
  });
  return table;
}

template <class T>
RepeatedBatch::Arrays<T>::Arrays(magma_queue_t queue, Info length, Info count)
    : elements(Index{length} * count * Index{sizeof(T)}), addresses(count * Index{sizeof(T*)}) {
  if constexpr (std::is_same_v<T, float>) {
    magma_sset_pointer(pointers(), data(), 1, 0, 0, length, count, queue);
  } else {
    magma_iset_pointer(pointers(), data(), 1, 0, 0, length, count, queue);
  }
}

RepeatedBatch::RepeatedBatch(magma_queue_t queue, Info n, Index periods)
    : queue_(queue),
      n_(n),
      periods_(periods),
      input_(Index{period} * n * n),
      A_(queue, n * n, count()),
      X_(queue, n * n, count()),
      vectors_(queue, n, count()),
      pivots_(queue, n, count()),
      info_(count() * Index{sizeof(Info)}) {
  Random random(1);
  for (Index b = 0; b < period; ++b) {
    float* const A = input_.data() + b * n * n;
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < j; ++i) {
        A[i + j * n] = A[j + i * n] = (random.uniform<float>() - 0.5F) / static_cast<float>(n);
      }
      A[j + j * n] = 1 + static_cast<float>(j) / static_cast<float>(n) * 8;
    }
  }
}

void RepeatedBatch::restore() const {
  const Index length = std::ssize(input_);
  A_.elements.upload(input_.data(), 0, length * Index{sizeof(float)}, queue_);
  A_.elements.repeat(length * Index{sizeof(float)}, queue_);
  X_.elements.copy_from(A_.elements, queue_);
}

std::vector<float> RepeatedBatch::first_period() const {
  const Index length = std::ssize(input_);
  std::vector<float> both(2 * length);
  A_.elements.download(both.data(), 0, length * Index{sizeof(float)}, queue_);
  X_.elements.download(both.data() + length, 0, length * Index{sizeof(float)}, queue_);
  return both;
}

// With each period as a column, this subtracts the first half from the last, again and again.
float RepeatedBatch::spread() const {
  const auto rows = static_cast<Info>(input_.size());
  float sum = 0;
  for (float* const first : {A_.data(), X_.data()}) {
    for (Index left = periods_; left > 1; left -= left / 2) {
      const auto cols = static_cast<Info>(left / 2);
      float* const last = first + (left - cols) * rows;
      magmablas_sgeadd(rows, cols, -1, first, rows, last, rows, queue_);
      sum += magmablas_slange(MagmaMaxNorm, rows, cols, last, rows, vectors_.data(), rows, queue_);
    }
  }
  return sum;
}

}  // namespace tephra::testing
