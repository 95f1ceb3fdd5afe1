// The grid on which tables for batched QR are measured, and the shorthand they are written in.
#pragma once

#include <array>

#include "control/tuning/geqrf_table.hpp"

namespace tephra::tuning::geqrf_axes {

// Every size at which a kernel variant ends is on an axis.
inline constexpr auto counts = std::to_array<Index>({16, 128, 400});
inline constexpr auto heights =
    std::to_array<Index>({4,   8,   16,  24,  32,   48,   64,   80,   96,    128,   192,
                          256, 384, 512, 768, 1024, 2048, 4096, 8192, 16384, 32768, 65536});
inline constexpr auto widths =
    std::to_array<Index>({4, 8, 16, 24, 32, 48, 64, 80, 96, 128, 192, 256, 512, 1024});

inline constexpr std::size_t cells = counts.size() * heights.size() * widths.size();
using Steps = std::array<Step, cells>;

// The letter is the path: on Chip, Tall, Streamed, Gram or Blocked. A number is the columns that the
// step reduces, if not all. ANY marks a cell too large to measure.
inline constexpr Step ANY{};
inline constexpr Step C{Step::Path::on_chip};
inline constexpr Step C16{Step::Path::on_chip, 16};
inline constexpr Step C32{Step::Path::on_chip, 32};
inline constexpr Step C48{Step::Path::on_chip, 48};
inline constexpr Step C64{Step::Path::on_chip, 64};
inline constexpr Step T{Step::Path::tall};
inline constexpr Step S{Step::Path::streamed};
inline constexpr Step G{Step::Path::gram};
inline constexpr Step B8{Step::Path::blocked, 8};
inline constexpr Step B16{Step::Path::blocked, 16};
inline constexpr Step B32{Step::Path::blocked, 32};
inline constexpr Step B64{Step::Path::blocked, 64};

}  // namespace tephra::tuning::geqrf_axes
