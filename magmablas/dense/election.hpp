// How all the warps of a launch agree on a pivot, and learn its row.
//
// Each warp offers its best row in shared memory. Each block sends the best of those to every
// other, and then all warps find the winner for themselves. Sending every block's row, and not only
// the winner's, makes that one trip.
#pragma once

#include <climits>
#include <cstdint>

#include "magmablas/dense/lu_strip.hpp"
#include "magmablas/lu/search.hpp"
#include "magmablas/simt/board.hpp"

namespace tephra::dense {

/// A candidate for the pivot's row. Its first element competes.
template <Scalar T, int Cols>
struct Offer {
  static constexpr int vector_length = simt::vector_length<T>;
  static constexpr int words = Cols * sizeof(T) / sizeof(std::uint64_t);
  static constexpr int no_place = INT_MAX;
  using Vector = simt::Pack<T, vector_length>;

  union {
    Vector part[Cols / vector_length];
    std::uint64_t word[words];
  };
  int place;

  TEPHRA_DEVICE T operator[](int c) const { return part[c / vector_length].at[c % vector_length]; }
  TEPHRA_DEVICE T& operator[](int c) { return part[c / vector_length].at[c % vector_length]; }
};

template <Scalar T, StripShape S>
class Election {
 public:
  using Offer = dense::Offer<T, S.cols>;

  /// What has two copies is used in turns, so that the next can be written while this is read.
  struct Shared {
    Offer of_warp[2][StripShape::threads / simt::warp_size];
    Offer of_block[S.most_blocks];  ///< A cluster uses its halves in turns.
    simt::Inbox inboxes[2];
  };

  /// A cluster's messages arrive sooner than those on the board.
  Election(const DeviceLimits& device, int blocks, Board board)
      : board_(board), blocks_(blocks), clustered_(blocks <= device.max_cluster_size) {}

  [[nodiscard]] simt::Grid grid(int threads) const {
    return {blocks_, threads, sizeof(Shared), clustered_ ? blocks_ : 1, !clustered_};
  }

  /// Every thread calls this once, first.
  TEPHRA_DEVICE void open() const {
    if (clustered_ && blocks_ > 1) {
      if (simt::thread_index() == 0) {
        for (simt::Inbox& inbox : shared().inboxes) {
          inbox.open();
        }
      }
      simt::sync_cluster();
    }
  }

  /// Where this warp puts its offer in step j.
  TEPHRA_DEVICE static Offer& own_offer(int j) {
    return shared().of_warp[j & 1][simt::warp_index()];
  }

  /// The best offer of step j. It stays until the next call.
  [[nodiscard]] TEPHRA_DEVICE const Offer& winner(int j) const {
    simt::sync_block();
    const Offer* best = best_of<1>(shared().of_warp[j & 1], simt::block_size() / simt::warp_size);
    if (blocks_ > 1) {
      const Offer* const all =
          clustered_ ? exchange_in_cluster(*best, j) : exchange_on_board(*best, j);
      best = best_of<S.most_blocks / simt::warp_size>(all, blocks_);
    }
    return *best;
  }

 private:
  using Claim = lu::Claim<T>;
  static constexpr unsigned row_words = Offer::words;
  using Notices = simt::Notice[2][S.most_blocks * row_words];
  static_assert(sizeof(Notices) <= Board::bytes);

  TEPHRA_DEVICE static Shared& shared() { return simt::shared<Shared>(); }

  /// The best of `count` offers, which is at most `Turns` for each lane.
  template <int Turns>
  TEPHRA_DEVICE static const Offer* best_of(const Offer* offers, int count) {
    // A claim's row is the place and the offer's number together, which keeps the order of places.
    constexpr unsigned span = Turns * simt::warp_size;
    Claim claim{};
    TEPHRA_UNROLL
    for (int turn = 0; turn < Turns; ++turn) {
      const int i = turn * simt::warp_size + simt::lane_index();
      if (turn == 0 || turn * simt::warp_size < count) {
        const Offer& offer = offers[lesser(i, count - 1)];
        claim.contest(Claim::of(offer[0], static_cast<int>((offer.place * span + i) & INT_MAX)),
                      i < count && offer.place != Offer::no_place);
      }
    }
    const int best = lu::best_lane(claim);
    const auto winner = static_cast<int>(simt::shuffle_word(claim.row(), best) % span);
    return offers + lesser(winner, count - 1);
  }

  /// Gives this block's offer to the others, and returns every block's.
  [[nodiscard]] TEPHRA_DEVICE const Offer* exchange_in_cluster(const Offer& own, int j) const {
    simt::Inbox& inbox = shared().inboxes[j & 1];
    Offer* const all = &shared().of_block[(j & 1) * (S.most_blocks / 2)];
    Offer& copy = all[simt::block_index()];
    TEPHRA_NO_UNROLL
    for (unsigned i = simt::thread_index(); i < blocks_ * row_words; i += simt::block_size()) {
      const int to = static_cast<int>(i / row_words);
      inbox.send_word(to, copy.word[i % row_words], own.word[i % row_words]);
      if (i % row_words == 0) {
        inbox.send_word(to, copy.place, own.place);
      }
    }
    inbox.receive(blocks_ * static_cast<int>(sizeof own.word + sizeof own.place), j >> 1);
    return all;
  }

  /// The same for any number of blocks. Each word of a row is a notice, tagged with its place.
  [[nodiscard]] TEPHRA_DEVICE const Offer* exchange_on_board(const Offer& own, int j) const {
    constexpr int together = 4;
    const unsigned round = board_.rounds + j + 1;
    auto& notices = (*static_cast<Notices*>(board_.memory))[round & 1];
    if (const unsigned i = simt::thread_index(); i < row_words) {
      simt::post(notices[simt::block_index() * row_words + i], {own.word[i], own.place, round});
    }
    simt::give_way();

    // A thread with fewer than `together` notices left to fetch takes its first again.
    const unsigned count = blocks_ * row_words;
    TEPHRA_NO_UNROLL
    for (unsigned first = simt::thread_index(); first < count;
         first += together * simt::block_size()) {
      unsigned numbers[together];
      TEPHRA_UNROLL
      for (int i = 0; i < together; ++i) {
        const unsigned wanted = first + i * simt::block_size();
        numbers[i] = wanted < count ? wanted : first;
      }
      simt::Notice fetched[together];
      simt::await(notices, numbers, round, fetched);
      TEPHRA_UNROLL
      for (int i = 0; i < together; ++i) {
        Offer& offer = shared().of_block[numbers[i] / row_words];
        offer.word[numbers[i] % row_words] = fetched[i].payload;
        if (numbers[i] % row_words == 0) {
          offer.place = fetched[i].tag;
        }
      }
    }
    simt::sync_block();
    return shared().of_block;
  }

  Board board_;
  int blocks_;
  bool clustered_;
};

}  // namespace tephra::dense
