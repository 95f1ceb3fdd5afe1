// A panel of a sheet, which a warp or a block factors in its registers.
//
// A branch would cost a step as much as its arithmetic, so the team takes all steps without any, as
// if leading bits settled each search and each pivot had a reciprocal, and only then looks whether
// they did. In a step, each warp offers its best row in shared memory, and all choose among the
// offers. A pivot row is final once it is chosen, and the registers that held it go on to compute
// nonsense.
#pragma once

#include "magmablas/lu/careful_panel.hpp"
#include "magmablas/simt/ballot.hpp"

namespace tephra::lu {

/// Each lane holds `Rows` rows. Of a block, as many warps take part as that needs.
template <Team Of, Scalar T, int Rows>
class SheetPanel {
 public:
  TEPHRA_DEVICE explicit SheetPanel(const PanelPlace<T>& panel)
      : panel_(panel),
        steps_(panel.steps()),
        warps_(alone ? 1 : ceil_div(panel.sheet.rows - panel.j, height)),
        // After the shuffle the compiler knows that a branch on this keeps a warp together.
        warp_(alone ? 0 : simt::shuffle_word(simt::warp_index(), 0)),
        turn_(simt::afresh(panel.pivots == nullptr ? 0U + origin(0) : ~0U)) {}

  /// If a search was close or a pivot extreme, this returns false, with the matrix as it was.
  TEPHRA_DEVICE bool factor(const PivotGuard<T>& guard, Pivots numbers) {
    const bool active = warp_ < warps_;
    if (active) {
      load();
      offer<0>();
    }
    const auto take = [&](auto slot) {
      constexpr int C = decltype(slot)::value;
      sync_team<Of>();
      if (active) {
        eliminate<C>();
        if constexpr (C + 1 < width) {
          offer<C + 1>();
        }
      }
    };
    simt::static_for<width / 2>(take);
    if (steps_ > width / 2) {
      simt::static_for<width, width / 2>(take);
    }

    simt::sync_warp();
    bool doubts = active && has_doubts(guard);
    if constexpr (!alone) {
      if (simt::lane_index() == 0) {
        own().doubts = doubts;
      }
      simt::sync_block();
      doubts = simt::any(panel_.offers[rival()].doubts);
    }
    if (active && !doubts) {
      store(numbers);
    }
    return !doubts;
  }

 private:
  static constexpr bool alone = Of == Team::warp;
  static constexpr int width = resident_step;
  static constexpr int height = Rows * simt::warp_size;
  static constexpr int vector_length = simt::vector_length<T>;
  /// A word has the leading bits of a claim, and as its tag the number of a row in its warp, or of
  /// a warp in the team.
  static constexpr unsigned tags = (Rows == 3 ? 4 : Rows) * simt::warp_size - 1;
  static constexpr unsigned leading = INT_MAX & ~tags;
  using Row = simt::Pack<T, width>;
  using Vector = simt::Pack<T, vector_length>;

  TEPHRA_DEVICE static int tag(int r) { return r * simt::warp_size + simt::lane_index(); }
  TEPHRA_DEVICE static constexpr int vector_start(int c) { return c - c % vector_length; }

  /// The row that slot r was loaded from. Here rows count from the panel's first.
  [[nodiscard]] TEPHRA_DEVICE int origin(int r) const { return warp_ * height + tag(r); }
  [[nodiscard]] TEPHRA_DEVICE bool exists(int r) const {
    return origin(r) < panel_.sheet.rows - panel_.j;
  }
  [[nodiscard]] TEPHRA_DEVICE Row& home(int i) const {
    return panel_.sheet.template pack<width>(panel_.j + i, panel_.j);
  }
  [[nodiscard]] TEPHRA_DEVICE Offers<T>& own() const { return panel_.offers[warp_]; }
  [[nodiscard]] TEPHRA_DEVICE Row& offered(int warp, int step) const {
    return reinterpret_cast<Row&>(panel_.offers[warp].rows[step]);
  }
  [[nodiscard]] TEPHRA_DEVICE int rival() const { return lesser(simt::lane_index(), warps_ - 1); }
  TEPHRA_DEVICE static int winner(unsigned word) { return alone ? 0 : word & tags; }

  /// After the steps, four neighbouring lanes answer for each, and `won_` is its word.
  TEPHRA_DEVICE static int own_step() { return simt::lane_index() / 4; }
  [[nodiscard]] TEPHRA_DEVICE const Row& pivot_row() const {
    return offered(winner(won_), own_step());
  }

  TEPHRA_DEVICE void load() {
    // Without interchanges, claims count for next to nothing.
    const unsigned mask = panel_.pivots != nullptr ? leading : tags + 1;
    TEPHRA_UNROLL
    for (int r = 0; r < Rows; ++r) {
      rows_[r] = home(exists(r) ? origin(r) : 0);
      masks_[r] = exists(r) ? mask : 0;
    }
  }

  /// In a step past the last no row wins, and only what lies outside the matrix changes.
  template <int C>
  TEPHRA_DEVICE void offer() {
    best_ = C == 0 || C < steps_ ? 0 : ~tags;
    TEPHRA_UNROLL
    for (int r = 0; r < Rows; ++r) {
      const unsigned claim = Claim<T>::of(rows_[r].at[C], 0).word[0] & masks_[r];
      words_[r] = r == 0 && turn_ == C ? leading | C : claim | tag(r);
      best_ = greater(best_, words_[r]);
    }
    best_ = simt::maximum<simt::warp_size>(best_);
    if (!alone && simt::lane_index() == 0) {
      own().words[C] = best_;
    }
    post<vector_start(C), width>(C);
  }

  template <int First, int End>
  TEPHRA_DEVICE void post(int step) const {
    TEPHRA_UNROLL
    for (int c = First; c < End; c += vector_length) {
      TEPHRA_UNROLL
      for (int r = 0; r < Rows; ++r) {
        Vector part;
        TEPHRA_UNROLL
        for (int e = 0; e < vector_length; ++e) {
          part.at[e] = rows_[r].at[c + e];
        }
        if (words_[r] == best_) {
          reinterpret_cast<Vector&>(offered(warp_, step).at[c]) = part;
        }
      }
    }
  }

  template <int C>
  TEPHRA_DEVICE void eliminate() {
    unsigned won = best_;
    if constexpr (!alone) {
      won = simt::maximum<simt::warp_size>((panel_.offers[rival()].words[C] & ~tags) | rival());
    }
    Row U;
    TEPHRA_UNROLL
    for (int c = vector_start(C); c < width; ++c) {
      U.at[c] = offered(winner(won), C).at[c];
    }
    // No one waits for the multipliers in the row.
    post<0, vector_start(C)>(C);
    won_ = own_step() == C ? won : won_;

    const T inverse_pivot = inverse(U.at[C]);
    TEPHRA_UNROLL
    for (int r = 0; r < Rows; ++r) {
      Row& row = rows_[r];
      row.at[C] = row.at[C] * inverse_pivot;
      TEPHRA_UNROLL
      for (int c = C + 1; c < width; ++c) {
        row.at[c] = mul_add(-row.at[C], U.at[c], row.at[c]);
      }
      masks_[r] = words_[r] < (won & ~tags) ? masks_[r] : 0;
    }
  }

  /// A row whose claim had the leading bits of the one that won has left together with it, and so
  /// a warp has lost more rows than it has won steps.
  [[nodiscard]] TEPHRA_DEVICE bool has_doubts(const PivotGuard<T>& guard) const {
    const bool speaks = own_step() < steps_ && simt::lane_index() % 4 == 0;
    const bool passes = (won_ > tags) & guard.passes(pivot_row().at[own_step()]);
    int excess = !speaks ? 0 : !passes ? width : winner(won_) == warp_ ? -1 : 0;
    TEPHRA_UNROLL
    for (int r = 0; r < Rows; ++r) {
      excess += exists(r) && masks_[r] == 0 ? 1 : 0;
    }
    return simt::total(excess) != 0;
  }

  TEPHRA_DEVICE void store(Pivots numbers) const {
    const int place = warp_ == 0 ? store_top(numbers) : origin(0);
    TEPHRA_UNROLL
    for (int r = 0; r < Rows; ++r) {
      if (masks_[r] != 0) {
        home(r == 0 ? place : origin(r)) = rows_[r];
      }
    }
  }

  /// Stores the pivot rows and the interchanges. Returns the place of this lane's first row.
  [[nodiscard]] TEPHRA_DEVICE int store_top(Pivots numbers) const {
    const int lane = simt::lane_index();
    const int i = own_step();
    const int j = panel_.j;
    const bool due = i < steps_;
    int source = i;
    if (due) {
      const unsigned word = alone ? won_ : panel_.offers[winner(won_)].words[i];
      source = winner(won_) * height + static_cast<int>(word & tags);
      using Pair = simt::Pack<T, 2>;
      reinterpret_cast<Pair*>(&home(i))[lane % 4] =
          reinterpret_cast<const Pair*>(&pivot_row())[lane % 4];
    }

    // A row that is in the way of step k ends where pivot k came from, unless that is in the way
    // too. A pivot row goes along that chain until its own step, and any other to the end.
    const bool stays = masks_[0] != 0;
    int pivot = source;
    int place = lane;
    for (bool moving = true; moving;) {
      const int next_pivot = simt::shuffle_word(source, 4 * (pivot % width));
      const int next_place = simt::shuffle_word(source, 4 * (place % width));
      pivot = pivot < i ? next_pivot : pivot;
      place = stays && place < steps_ ? next_place : place;
      moving = simt::any(pivot < i || (stays && place < steps_));
    }

    const auto offset = [&](int row) { return panel_.sheet.offset(j + row); };
    if (due && lane % 4 == 0) {
      panel_.moves.source[i] = offset(source);
      if (panel_.pivots != nullptr) {
        simt::in_global_memory(panel_.pivots)[j + i] = numbers.number(j + pivot);
      }
    }
    if (lane < width) {
      panel_.moves.target[lane] = offset(place);
      // A short panel has rows that are no pivots among its first.
      if (place < width && (stays || !exists(0))) {
        panel_.moves.source[place] = offset(lane);
      }
    }
    return place;
  }

  PanelPlace<T> panel_;
  int steps_;
  int warps_;
  int warp_;
  unsigned turn_;  ///< Without interchanges, the step whose pivot is this lane's first row.
  Row rows_[Rows] = {};
  unsigned masks_[Rows] = {};  ///< The bits of a claim that count: none once a row has left.
  unsigned words_[Rows] = {};
  unsigned best_ = 0;  ///< Of this warp's words.
  unsigned won_ = 0;
};

}  // namespace tephra::lu
