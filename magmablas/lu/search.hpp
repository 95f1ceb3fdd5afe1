// The search for a pivot. It finds LAPACK's: the largest |re| + |im|, and of equals the first.
// A NaN is larger than any number, so it spreads and is never lost.
#pragma once

#include <climits>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "magmablas/simt/math.hpp"
#include "magmablas/simt/maximum.hpp"

namespace tephra::lu {

template <Scalar T>
TEPHRA_DEVICE Real<T> magnitude(T x) {
  if constexpr (is_complex<T>) {
    return std::abs(x.re) + std::abs(x.im);
  } else {
    return std::abs(x);
  }
}

/// An element's claim to be the pivot, as words that compare in this order. All zero is no claim.
template <Scalar T>
struct alignas(sizeof(Real<T>) * 2) Claim {
  static constexpr int words = sizeof(Real<T>) / 4 + 1;

  unsigned word[words];

  TEPHRA_DEVICE static Claim of(T x, int row) {
    const Real<T> size = is_complex<T> ? magnitude(x) : real(x);
    std::conditional_t<words == 2, std::uint32_t, std::uint64_t> bits = 0;
    memcpy(&bits, &size, sizeof size);
    const auto earliness = static_cast<unsigned>(INT_MAX - row);
    if constexpr (words == 2) {
      return {{bits & INT_MAX, earliness}};
    } else {
      return {
          {static_cast<unsigned>(bits >> 32) & INT_MAX, static_cast<unsigned>(bits), earliness}};
    }
  }

  [[nodiscard]] TEPHRA_DEVICE int row() const {
    return INT_MAX - static_cast<int>(word[words - 1]);
  }

  /// Gives way to a better `rival`, if that is `eligible`.
  TEPHRA_DEVICE void contest(const Claim& rival, bool eligible = true) {
    const bool loses =
        words == 2 ? rival.lead() > lead()
                   : (rival.lead() > lead()) | ((rival.lead() == lead()) & (rival.row() < row()));
    TEPHRA_UNROLL
    for (int i = 0; i < words; ++i) {
      word[i] = (eligible & loses) ? rival.word[i] : word[i];
    }
  }

  /// The best claim in each aligned group of `Lanes` lanes.
  template <int Lanes>
  [[nodiscard]] TEPHRA_DEVICE Claim best() const {
    Claim winner = *this;
    TEPHRA_NO_UNROLL
    for (int mask = 1; mask != Lanes; mask *= 2) {
      Claim rival;
      TEPHRA_UNROLL
      for (int i = 0; i < words; ++i) {
        rival.word[i] = simt::shuffle_word_xor(winner.word[i], mask);
      }
      winner.contest(rival);
    }
    return winner;
  }

 private:
  [[nodiscard]] TEPHRA_DEVICE std::uint64_t lead() const {
    return std::uint64_t{word[0]} << 32 | word[1];
  }
};

/// The leading bits of a claim nearly always settle a contest, and they fit in one word with a tag
/// from 0 to 63. Zero stands for no claim, though the last tag on a zero looks the same.
struct Brief {
  static constexpr unsigned tags = 2 * simt::warp_size - 1;

  unsigned word;

  template <Scalar T>
  TEPHRA_DEVICE static Brief of(const Claim<T>& claim, bool eligible, int tag) {
    return {eligible ? (claim.word[0] | tags) ^ tag : 0};
  }

  [[nodiscard]] TEPHRA_DEVICE int tag() const { return static_cast<int>(~word & tags); }
  /// Whether only the full claims can decide between this and the `best`.
  [[nodiscard]] TEPHRA_DEVICE bool rivals(Brief best) const {
    return (word ^ best.word) - 1 < tags;
  }
};

struct Verdict {
  int tag;     ///< Of the best brief.
  bool close;  ///< Whether some contest in the warp needs the full claims.
};

/// The contest in each aligned group of `Lanes` lanes, among each lane's `Rows` briefs.
template <int Lanes, int Rows, class BriefOf>
TEPHRA_DEVICE Verdict brief_contest(BriefOf brief_of) {
  Brief briefs[Rows];
  Brief best{0};
  TEPHRA_UNROLL
  for (int r = 0; r < Rows; ++r) {
    briefs[r] = brief_of(r);
    best.word = greater(best.word, briefs[r].word);
  }
  best.word = simt::maximum<Lanes>(best.word);
  bool close = false;
  TEPHRA_UNROLL
  for (const Brief brief : briefs) {
    close |= brief.rivals(best);
  }
  return {best.tag(), simt::any(close)};
}

/// A lane whose `own` claim is the best in the warp. Lanes may adopt a better one on the way.
template <Scalar T>
TEPHRA_DEVICE int best_lane(Claim<T>& own) {
  const auto [tag, close] = brief_contest<simt::warp_size, 1>(
      [&](int) { return Brief::of(own, own.row() != INT_MAX, simt::lane_index()); });
  if (close) [[unlikely]] {
    own = own.template best<simt::warp_size>();
  }
  return tag % simt::warp_size;
}

/// The row with the best claim in a block, given each thread's. It takes a barrier, and another
/// must pass before the next call.
template <Scalar T>
TEPHRA_DEVICE int best_in_block(Claim<T> own, Claim<T>* of_warp, int warps) {
  if (best_lane(own) == simt::lane_index()) {
    of_warp[simt::warp_index()] = own;
  }
  simt::sync_block();
  own = simt::lane_index() < warps ? of_warp[simt::lane_index()] : Claim<T>{};
  const int lane = best_lane(own);
  return simt::shuffle_word(own.row(), lane);
}

}  // namespace tephra::lu
