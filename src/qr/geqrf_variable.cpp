#include "src/qr/geqrf_variable.hpp"

#include <algorithm>
#include <vector>

#include "control/runtime/workspace.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "src/common/streams.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::qr {
namespace {

/// A table is measured on whole tiles and aligned columns, which a group seldom has. That costs
/// blocked steps the most, so the widest matrices that fit on chip start there instead.
template <Scalar T>
tuning::GeqrfTable for_ragged_sizes(const DeviceLimits& device, tuning::Section& steps) {
  tuning::GeqrfTable table = tuning::geqrf_table(device, precision_of<T>);
  if (table.steps == nullptr) {
    return table;
  }
  const Index order = std::ranges::max(on_chip_layouts<T>, {}, &Layout::width).width();
  steps = *table.steps;
  for (const Index count : steps.counts) {
    tuning::Choice& choice = steps.cells[steps.index({order, order, count})].choice;
    if (const auto step = tuning::Step::of(choice); step.path == tuning::Step::Path::blocked) {
      choice = tuning::Step{tuning::Step::Path::on_chip, step.columns}.choice();
    }
  }
  table.steps = &steps;
  return table;
}

}  // namespace

template <Scalar T>
void geqrf_variable(Queue& queue, Survey& survey, T* const* A, T* const* tau, Info* info) {
  const std::vector<Survey::Group> groups = survey.groups();
  tuning::Section steps{};
  const tuning::GeqrfTable table = for_ragged_sizes<T>(queue.limits(), steps);
  std::size_t bytes = 0;
  for (const Survey::Group& group : groups) {
    bytes = greater(
        bytes, geqrf_workspace<T>(limits_of(queue), group.rows, group.cols, group.count, &table));
  }
  const Scratch memory(queue, lesser<std::size_t>(groups.size(), Streams::most) * bytes);
  survey.for_each_group(A, info, tau, nullptr, [&](const auto& part) {
    const Index k = lesser(part.A.rows, part.A.cols);
    geqrf(part.queue, part.A, Batch<T>::from_pointers(part.vectors, k, 1, k, part.A.count),
          part.info, static_cast<std::byte*>(memory.data()) + part.turn * bytes, &table);
  });
}

#define TEPHRA_INSTANTIATE(T) \
  template void geqrf_variable(Queue&, Survey&, T* const*, T* const*, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
