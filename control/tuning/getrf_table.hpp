// The block sizes and crossovers of batched LU, where no table amends them.
#pragma once

#include "control/core/index.hpp"

namespace tephra::tuning {

struct GetrfTable {
  /// The panel kernel to use wherever it can hold the panel, or -1 for the cheapest.
  int panel_variant = -1;
  /// A panel taller than this is factored in global memory, even if it would fit in registers.
  Index tallest_in_registers = Index{1} << 31;

  /// The most rows of a matrix, too wide for registers, that is factored in shared memory.
  Index tallest_on_chip = 128;
  /// The waves of its largest matrix from which a variable-size batch goes there in classes, and
  /// the blocks that then share out what 32 matrices hold for a class.
  Index classes_from = 4;
  int crew_size = 5;
  /// The warps of a block in the class that is factored left-looking.
  int class_sheet_warps = 4;

  /// What is too large for that, and has no more columns than this, is factored left-looking.
  Index left_looking_cols = 192;
  /// Its sheets are as wide as leaves room for so many blocks on a multiprocessor, within limits.
  int sheet_blocks = 4;
  int narrowest_sheet = 32;
  int widest_sheet = 64;
  /// The warps of such a block, or 0 to share out those of a multiprocessor.
  int sheet_warps = 0;
  /// The matrices for each multiprocessor from which short ones get the kernel that looks ahead.
  int sheets_look_ahead_from = 3;
  /// Whether a block makes the later interchanges in its earlier sheets, or leaves them to a
  /// launch.
  bool sheets_permute = true;

  /// Up to this many pivots, panels are `narrow` and each makes its interchanges in all before it.
  /// Above, they are `wide`, and one pass at the end makes those interchanges.
  Index eager_order = 96;
  int narrow = 32;
  int wide = 96;

  /// A block of an update takes 64 columns, or 32 where a column is `tall_bytes` or where that many
  /// of U would exceed `u_bytes`: its scattered reads need room in both caches.
  Index tall_bytes = 1500;
  Index u_bytes = 16384;
  /// The blocks for each multiprocessor below which an update is cut into slabs of rows.
  int blocks_to_fill = 1;
  /// The least height of such a slab, and of an update that is worth the second launch.
  int min_slab_rows = 64;
  int min_sliced_rows = 512;

  /// An update with a deep panel goes by strips if it has so many blocks for each multiprocessor,
  /// and columns of so many bytes.
  int strips_from = 2;
  Index strip_bytes = 2000;

  /// A batch that takes several steps is divided among this many streams, so that one part's
  /// panels, which wait on latency, run beside another's updates.
  int streams = 4;
  /// The least elements, in a column of every matrix, that are worth a stream and its launches.
  Index rows_per_stream = 16384;
  /// The fewest pivots for which that pays.
  Index divided_order = 200;
  /// From this many pivots, a batch that is not divided has a second stream for its next panels.
  Index look_ahead_order = 512;

  /// The most right-hand sides that are solved for in the launch that factors.
  Index fused_sides = 8;
};

inline constexpr GetrfTable default_getrf_table{};

}  // namespace tephra::tuning
