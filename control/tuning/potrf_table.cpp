#include "control/tuning/potrf_table.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace tephra::tuning {
namespace {

/// For orders up to `order`, in a batch that fills the device.
struct Row {
  Index order;
  Index width;
  int warps;
  bool narrow = false;
  int streams = 1;
  bool on_chip = false;
};

constexpr Index any = std::numeric_limits<Index>::max();

// Measured on an H100, and used on every device. Few warps a matrix wait least at barriers, but
// keep more matrices in flight than the cache holds.
// clang-format off
constexpr auto real_single = std::to_array<Row>({
    {80, 96, 1, true}, {96, 96, 1}, {192, 192, 2},
    {384, 128, 2, false, 2}, {768, 256, 4, false, 2}, {1536, 256, 8, false, 4}, {any, 128, 4, false, 4}});
constexpr auto real_double = std::to_array<Row>({
    {80, 96, 1, true}, {96, 96, 1}, {160, 160, 3}, {192, 192, 4},
    {384, 128, 2, false, 2}, {768, 256, 4, false, 2}, {1536, 256, 8, false, 4}, {any, 128, 4, false, 4}});
constexpr auto complex = std::to_array<Row>({
    {64, 64, 1}, {128, 128, 2}, {384, 128, 2, false, 2}, {any, 128, 4, false, 2}});
/// By the largest order. Beyond these, a batch of variable size is planned as a fixed one.
constexpr auto variable_real = std::to_array<Row>({
    {96, 96, 1, true}, {128, 128, 4, false, 1, true}, {192, 192, 2}, {256, 256, 4}});
constexpr auto variable_complex = std::to_array<Row>({
    {128, 128, 1}, {192, 192, 2}, {256, 256, 4}});
// clang-format on

/// The upper triangle is loaded into registers across its columns, which pays only this far.
constexpr Index upper_in_registers = 16;
/// A batch with fewer warps than this for each multiprocessor gets more for each matrix.
constexpr Index warps_to_fill = 8;
/// The same where the small matrices soon end, and leave the large ones to run on.
constexpr Index warps_to_fill_if_ragged = 32;
constexpr Index most_warps = 8;
/// The least work, in multiplications, that is worth a stream and the launches on it.
constexpr double work_per_stream = 8e8;
/// Narrow steps read the finished columns most often, and so depend most on the cache.
constexpr int mixed_if_narrow = 65;

}  // namespace

PotrfPlan potrf_plan(const DeviceLimits& device, Precision precision, Uplo uplo, Index n,
                     Index count, bool varies) {
  using Table = std::span<const Row>;
  const bool ragged = varies && n <= variable_real.back().order;
  const Table table = precision == Precision::d   ? (ragged ? Table(variable_real) : real_double)
                      : precision == Precision::s ? (ragged ? Table(variable_real) : real_single)
                                                  : (ragged ? Table(variable_complex) : complex);
  const Row& row = *std::ranges::lower_bound(table, n, {}, &Row::order);
  const Index filling =
      lesser((ragged ? warps_to_fill_if_ragged : warps_to_fill) * device.multiprocessors / count,
             most_warps);
  const double work = static_cast<double>(count) * static_cast<double>(n * n) * n / 6;
  const double streams = std::clamp<double>(work / work_per_stream, 1, row.streams);
  return {.in_registers = uplo == Uplo::lower || n <= upper_in_registers,
          .width = row.width,
          .warps = greater(row.warps, static_cast<int>(filling)),
          .streams = static_cast<int>(streams),
          .mixed = row.narrow ? mixed_if_narrow : 0,
          .narrow = row.narrow,
          .on_chip = row.on_chip && filling <= row.warps};
}

}  // namespace tephra::tuning
