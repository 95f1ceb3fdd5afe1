#include "src/qr/planner.hpp"

#include <algorithm>

#include "magmablas/qr/apply_short.hpp"
#include "magmablas/qr/gram_panel.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/streamed.hpp"
#include "magmablas/qr/tall.hpp"

namespace tephra::qr {

using Path = Step::Path;

template <Scalar T>
bool Planner<T>::allows(Step step, Index m, Index n) const {
  switch (step.path) {
    case Path::on_chip:
      return on_chip_variant<T>(m, n) >= 0;
    case Path::tall:
      return tall_variant<T>(device, m, n) >= 0;
    case Path::streamed:
      return n <= streamed_width && step.columns == 0;
    case Path::blocked:
      return step.columns > 0 && lesser<Index>(step.columns, m) < n &&
             update_variant<T>(step.columns) >= 0;
    case Path::gram:
      return well_conditioned && step.columns == 0 && gram_variant<T>(m, n) >= 0;
    case Path::any:
      break;
  }
  return false;
}

template <Scalar T>
Step Planner<T>::step(Index m, Index n) const {
  // Wide updates save traffic, and pay once there is a good deal to update.
  const auto widest = static_cast<std::uint8_t>(n > 256 ? update_widths<T>.back() : 32);
  for (const Step candidate :
       {table.step(m, n, count), Step{Path::on_chip}, Step{Path::tall}, Step{Path::blocked, widest},
        Step{Path::blocked, 16}, Step{Path::blocked, streamed_width}}) {
    if (allows(candidate, m, n)) {
      return candidate;
    }
  }
  return {Path::streamed};
}

template <Scalar T>
int Planner<T>::streams(Index m, Index n, Index k) const {
  const double work = static_cast<double>(count * k) * static_cast<double>(m * n);
  return static_cast<int>(std::clamp<double>(work / table.work_per_stream, 1, table.streams));
}

template <Scalar T>
int Planner<T>::slabs(Index m, Index n) const {
  // Beyond this, adding up the slabs takes longer than they save, and workspace grows.
  constexpr Index most = 64;
  const Index warps = count * ceil_div<Index>(n, update_strip);
  const Index wanted = Index{device.multiprocessors} * table.warps_to_fill / warps;
  return static_cast<int>(std::clamp<Index>(lesser(wanted, m / table.min_slab_rows), 1, most));
}

template <Scalar T>
UpdateShape Planner<T>::update(Index m, Index n, Index k) const {
  return slabs(m, n) > 1 ? UpdateShape{update_variant<T>(k), slabs(m, n), true}
                         : whole_update(m, k);
}

template <Scalar T>
UpdateShape Planner<T>::whole_update(Index m, Index k) const {
  const int variant = update_variant<T>(k);
  return {variant, slabs(m, update_widths<T>.at(variant)), false};
}

template <Scalar T>
Index Planner<T>::q_block(Index n) const {
  const int wanted = n >= table.q_wide_from ? table.q_wide_block : table.q_block;
  return std::clamp(wanted, 1, update_widths<T>.back());
}

template <Scalar T>
bool Planner<T>::forms_on_chip(Index m, Index n) const {
  return n <= table.q_on_chip_width && on_chip_variant<T>(m, n) >= 0;
}

template <Scalar T>
bool Planner<T>::applies_in_one_launch(Index m, Index n) const {
  return m * n <= table.q_unblocked_size && apply_short_variant(m) >= 0;
}

template <Scalar T>
Index Planner<T>::streamed_slabs(Index m) const {
  constexpr Index most_slabs = 512;
  const Index wanted = ceil_div<Index>(Index{device.multiprocessors} * table.warps_to_fill, count);
  return std::clamp<Index>(lesser(wanted, m / table.min_slab_rows / 8), 1, most_slabs);
}

template <Scalar T>
int Planner<T>::gram_slabs(Index m, Index n) const {
  constexpr Index blocks_to_fill = 16;
  constexpr Index most = 64;
  const Index wanted = ceil_div(blocks_to_fill * device.multiprocessors, count);
  // One block adds up the slabs' squares, which must stay a small part of the panel.
  return static_cast<int>(std::clamp<Index>(m / (4 * n), 1, lesser(wanted, most)));
}

#define TEPHRA_INSTANTIATE(T) template struct Planner<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
