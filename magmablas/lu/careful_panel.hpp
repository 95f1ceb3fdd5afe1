// Any panel of a sheet, by the textbook and in shared memory.
#pragma once

#include "magmablas/lu/pivot_guard.hpp"
#include "magmablas/lu/team.hpp"

namespace tephra::lu {

template <Team Of, Scalar T>
TEPHRA_DEVICE void factor_with_care(const PanelPlace<T>& panel, const Pivoting<T>& pivoting,
                                    PivotGuard<T>& guard) {
  constexpr int width = resident_step;
  const Sheet<T>& sheet = panel.sheet;
  const int member = Of == Team::warp ? simt::lane_index() : simt::thread_index();
  const int members = Of == Team::warp ? simt::warp_size : simt::block_size();
  const int own = panel.j + member;  // The first members each answer for a row and a column.
  const int end = panel.j + panel.steps();
  int chosen = own;
  int place = own;
  TEPHRA_NO_UNROLL
  for (int j = panel.j; j < end; ++j) {
    int p = j;
    sync_team<Of>();
    if (panel.pivots != nullptr) {
      Claim<T> claim{};
      TEPHRA_NO_UNROLL
      for (int i = j + member; i < sheet.rows; i += members) {
        claim.contest(Claim<T>::of(sheet(i, j), i));
      }
      if constexpr (Of == Team::warp) {
        const int lane = best_lane(claim);
        p = simt::shuffle_word(claim.row(), lane);
      } else {
        p = best_in_block(claim, reinterpret_cast<Claim<T>*>(panel.offers),
                          members / simt::warp_size);
      }
    }
    chosen = own == j ? p : chosen;
    place = place == j ? p : place == p ? j : place;

    T pivot = sheet(p, j);
    const Divisor<T> divisor = guard.admit(pivoting, pivot, j);
    sync_team<Of>();
    if (member < width) {
      const T risen = own == j ? pivot : sheet(p, own);
      sheet(p, own) = sheet(j, own);
      sheet(j, own) = risen;
    }
    sync_team<Of>();
    const auto U = sheet.template pack<width>(j, panel.j);
    TEPHRA_NO_UNROLL
    for (int i = j + 1 + member; i < sheet.rows; i += members) {
      const T factor = divisor.divide(sheet(i, j));
      auto row = sheet.template pack<width>(i, panel.j);
      TEPHRA_UNROLL
      for (int c = 1; c < width; ++c) {
        row.at[c] = panel.j + c > j ? mul_add(-factor, U.at[c], row.at[c]) : row.at[c];
      }
      sheet.template pack<width>(i, panel.j) = row;
      sheet(i, j) = factor;
    }
  }

  int source = own;
  TEPHRA_NO_UNROLL
  for (int j = end - 1; j >= panel.j; --j) {
    const int p = simt::shuffle_word(chosen, j - panel.j);
    source = source == j ? p : source == p ? j : source;
  }
  if (member < width) {
    panel.moves.source[member] = sheet.offset(source);
    panel.moves.target[member] = sheet.offset(place);
    if (panel.pivots != nullptr && own < end) {
      simt::in_global_memory(panel.pivots)[own] = pivoting.pivots.number(chosen);
    }
  }
}

}  // namespace tephra::lu
