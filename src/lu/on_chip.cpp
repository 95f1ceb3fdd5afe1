// A block is bound by latency, so the rate follows the number of them that a multiprocessor has
// room for. Where sizes vary, each class of that number gets a launch that finds its own matrices.
#include "src/lu/on_chip.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "magmablas/simt/grid.hpp"
#include "src/common/streams.hpp"

namespace tephra::lu {
namespace {

/// The shared memory that the system keeps in each block.
constexpr Index reserved_bytes = 1024;
constexpr int least_warps = 2;

template <Scalar T>
struct Occupancy {
  static constexpr Index most_blocks = resident_warps<T> / least_warps;

  const DeviceLimits& device;

  [[nodiscard]] Index room() const { return static_cast<Index>(device.shared_per_multiprocessor); }
  /// The blocks of that size on a multiprocessor, and the largest size for so many.
  [[nodiscard]] Index blocks(Index bytes) const {
    return std::clamp<Index>(room() / (bytes + reserved_bytes), 1, most_blocks);
  }
  [[nodiscard]] Index bytes(Index blocks) const { return room() / blocks - reserved_bytes; }

  /// For each of `count` blocks of that size: as many as the registers allow. A lone warp cannot
  /// keep the update up with the panels, so a second is worth the loss of a few blocks.
  [[nodiscard]] int warps(Index bytes, Index count) const {
    const Index together = lesser(blocks(bytes), ceil_div<Index>(count, device.multiprocessors));
    const Index least = 4 * together < 3 * most_blocks ? least_warps + 1 : least_warps;
    return static_cast<int>(
        std::clamp<Index>(resident_warps<T> / together / 2 * 2, least, resident_block_warps));
  }
};

/// From the largest matrices down, in classes of which half as many again fit, until registers are
/// the limit. The smallest then have a class too, whose blocks fit in the gaps that others leave.
template <Scalar T>
std::vector<ResidentShape> classes(Occupancy<T> occupancy, Index largest, Index count,
                                   int crew_size) {
  std::vector<ResidentShape> all;
  const int crews = narrow<int>(ceil_div<Index>(count, simt::warp_size));
  Index bytes = largest;
  const auto add = [&](Index above, int warps) {
    all.push_back({{above, bytes, crews, crew_size}, warps});
    bytes = above;
  };
  while (4 * occupancy.blocks(bytes) < 3 * occupancy.most_blocks) {
    const Index blocks = occupancy.blocks(bytes);
    const Index next = lesser(blocks + greater<Index>(blocks / 2, 1), occupancy.most_blocks);
    // More warps would gain nothing, and keep out the blocks of the next class.
    add(occupancy.bytes(next), lesser(occupancy.warps(bytes, count), resident_warps<T> / 4));
  }
  if (!all.empty()) {
    add(bytes / 4, least_warps);
  }
  add(0, least_warps);
  return all;
}

/// Long jobs go first, with two exceptions. The last class but one opens, which times better than
/// ending on two classes of short blocks. A class that goes by sheets follows the next: its blocks
/// fit the room that those leave, and not the reverse.
void order_for_launch(std::vector<ResidentShape>& shapes, bool first_by_sheets) {
  if (shapes.size() < 3) {
    return;
  }
  if (first_by_sheets) {
    std::swap(shapes[0], shapes[1]);
  }
  std::rotate(shapes.begin(), shapes.end() - 2, shapes.end() - 1);
}

}  // namespace

template <Scalar T>
void factor_on_chip(Queue& queue, Batch<T> A, Pivoting<T> pivoting,
                    const tuning::GetrfTable& table) {
  const Occupancy<T> occupancy{queue.limits()};
  const Index bytes = resident_bytes<T>(A.rows, A.cols);
  const Index at_once = occupancy.blocks(bytes) * queue.limits().multiprocessors;
  if (!A.varies() || A.count <= table.classes_from * at_once) {
    factor_resident(queue, {Deal::of_all(A), occupancy.warps(bytes, A.count)}, A, pivoting);
    return;
  }
  std::vector<ResidentShape> shapes = classes(occupancy, bytes, A.count, table.crew_size);
  // Matrices that would be alone on a multiprocessor go left-looking instead.
  tuning::GetrfTable for_largest = table;
  for_largest.narrowest_sheet = table.widest_sheet;
  for_largest.sheet_warps = table.class_sheet_warps;
  for_largest.sheets_permute = true;
  const LeftLookingShape sheets = left_looking_shape(queue.limits(), for_largest, A);
  const auto by_sheets = [&](const ResidentShape& shape) {
    return occupancy.blocks(shape.deal.bytes) == 1 && sheets.width > 0;
  };
  order_for_launch(shapes, by_sheets(shapes.front()));

  Streams streams(queue);
  for (Index i = 0; i < std::ssize(shapes); ++i) {
    Queue& own = streams[streams.turn(i, std::ssize(shapes))];
    if (by_sheets(shapes[i])) {
      factor_left_looking(own, sheets, shapes[i].deal, A, pivoting);
    } else {
      factor_resident(own, shapes[i], A, pivoting);
    }
  }
}

template <Scalar T>
bool goes_on_chip(const DeviceLimits& device, const tuning::GetrfTable& table, const Batch<T>& A) {
  // A block that is alone on its multiprocessor leaves most of that idle.
  const bool alone = Occupancy<T>{device}.blocks(resident_bytes<T>(A.rows, A.cols)) == 1;
  return fits_on_chip<T>(device, table, A.rows, A.cols) &&
         (!alone || A.varies() || A.count <= device.multiprocessors ||
          left_looking_shape(device, table, A).width == 0);
}

template <Scalar T>
LeftLookingShape left_looking_shape(const DeviceLimits& device, const tuning::GetrfTable& table,
                                    const Batch<T>& A) {
  const Occupancy<T> occupancy{device};
  const Index least = ceil_div<Index>(A.rows, left_looking_rows<T>);
  if (A.cols > table.left_looking_cols || least > left_looking_warps) {
    return {};
  }
  const auto bytes = [&](Index width, Index warps) {
    return left_looking_bytes<T>(A.rows, A.cols, width, warps);
  };
  const Index waves = ceil_div<Index>(A.count, device.multiprocessors);
  // The sheets are of one width, as far as may be.
  const auto even = [&](Index width) {
    return static_cast<int>(
        round_up<Index>(ceil_div(A.cols, ceil_div(A.cols, width)), resident_step));
  };
  Index width = round_up<Index>(table.widest_sheet, resident_step);
  if (sheets_can_look_ahead<T> && least == 1 && waves >= table.sheets_look_ahead_from &&
      table.sheet_warps <= look_ahead_warps &&
      occupancy.blocks(bytes(width, look_ahead_warps)) >= look_ahead_blocks) {
    return {even(width), look_ahead_warps, table.sheets_permute, true};
  }

  const Index share = occupancy.bytes(lesser<Index>(waves, table.sheet_blocks));
  while (width > 0 &&
         (std::cmp_greater(bytes(width, left_looking_warps), device.shared_per_block) ||
          (width > table.narrowest_sheet && bytes(width, least) > share))) {
    width -= resident_step;
  }
  if (width == 0) {
    return {};
  }
  width = even(width);
  const Index together = lesser(occupancy.blocks(bytes(width, least)), waves);
  const Index warps = table.sheet_warps > 0
                          ? table.sheet_warps
                          : lesser(left_looking_warps / together, ceil_div<Index>(A.rows, 16));
  return {static_cast<int>(width),
          static_cast<int>(
              std::clamp<Index>(warps, greater<Index>(least, least_warps), left_looking_warps)),
          table.sheets_permute};
}

#define TEPHRA_INSTANTIATE(T)                                                                  \
  template bool goes_on_chip(const DeviceLimits&, const tuning::GetrfTable&, const Batch<T>&); \
  template LeftLookingShape left_looking_shape(const DeviceLimits&, const tuning::GetrfTable&, \
                                               const Batch<T>&);                               \
  template void factor_on_chip(Queue&, Batch<T>, Pivoting<T>, const tuning::GetrfTable&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
