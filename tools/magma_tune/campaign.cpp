#include "tools/magma_tune/campaign.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace tephra::tuner {
namespace {

using tuning::Section;

/// What a choice must gain to replace the one that a cell has.
constexpr double margin = 0.03;

struct Task {
  Section* section;
  std::size_t cell;

  /// The same shapes in a smaller batch, or where there is only one matrix, the next smaller.
  [[nodiscard]] std::optional<Task> before() const {
    const std::size_t step =
        section->counts.size() > 1 ? section->heights.size() * section->widths.size() : 1;
    return cell < step ? std::nullopt : std::optional(Task{section, cell - step});
  }

  /// Whether the batch before filled the device many times over, so that this only has more waves.
  [[nodiscard]] bool repeats() const {
    const auto earlier = before();
    if (!earlier || section->counts.size() == 1 ||
        section->corner(cell).count != section->counts.back()) {
      return false;
    }
    return samples_of(*section, earlier->cell).front().bytes() >=
           traits_of(section->routine).filling_bytes();
  }

  friend auto operator<=>(const Task&, const Task&) = default;
};

bool has_room(const Setup& setup, Task task) {
  task = task.repeats() ? task.before().value_or(task) : task;
  return setup.bench.holds(setup.run_for(samples_of(*task.section, task.cell).front()));
}

/// A cell that repeats another comes right after it.
double rank(Task task) {
  return rank_of(*task.section, task.repeats() ? task.before().value_or(task).cell : task.cell);
}

}  // namespace

Progress measure(Setup& setup, const std::vector<Section*>& sections,
                 const std::function<void(const Progress&)>& report) {
  Progress progress{};
  std::multimap<double, Task> tasks;
  for (Section* section : sections) {
    for (Task task{section, 0}; task.cell < section->cells.size(); ++task.cell) {
      if (section->cells[task.cell].measured) {
        ++progress.measured;
      } else if (has_room(setup, task)) {
        tasks.emplace(rank(task), task);
      }
    }
  }
  progress.total = progress.measured + tasks.size();

  std::map<Task, Handicaps> handicaps;
  try {
    for (const auto& [unused, task] : tasks) {
      std::vector<tuning::Cell>& cells = task.section->cells;
      const Task earlier = task.before().value_or(task);
      const std::vector<Problem> samples = samples_of(*task.section, task.cell);
      Choice choice = cells[earlier.cell].choice;
      if (!task.repeats()) {
        // What is hopeless in a batch that leaves the device idle may be best in a larger one.
        const bool alike =
            task.section->counts.size() == 1 || task.section->corner(earlier.cell).count > 128;
        Handicaps& own = handicaps[task] = alike ? handicaps[earlier] : Handicaps();
        choice = Search(setup, cells[task.cell], samples).best(margin, own).choice;
      }
      cells[task.cell] = {choice, true};
      ++progress.measured;
      progress.latest = samples.front().name();
      report(progress);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the progress tells.
  }
  return progress;
}

}  // namespace tephra::tuner
