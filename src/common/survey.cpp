#include "src/common/survey.hpp"

#include <algorithm>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"
#include "control/runtime/pinned_scratch.hpp"
#include "src/common/streams.hpp"

namespace tephra {
namespace {

/// The matrices that are sorted at a time, which bounds the workspace.
constexpr Index round_size = Index{1} << 19;
/// The elements by which a group may be too large for its members: what a few launches cost.
constexpr double most_padding = 1e6;

/// The elements of `count` matrices of that size, which may be too many for an Index.
double elements(Index count, Index rows, Index cols) {
  return static_cast<double>(count) * static_cast<double>(rows * cols);
}

/// Neighbouring classes go together while that costs less than the launches that it saves.
std::vector<Survey::Group> groups_of(const Census& census) {
  std::vector<Survey::Group> groups;
  Index first = 0;
  double needed = 0;
  for (const auto [count, rows, cols] : census.classes) {
    if (count == 0) {
      continue;
    }
    needed += elements(count, rows, cols);
    Survey::Group joint = groups.empty() ? Survey::Group{} : groups.back();
    joint = {joint.first, joint.count + count, greater<Index>(joint.rows, rows),
             greater<Index>(joint.cols, cols)};
    if (!groups.empty() && elements(joint.count, joint.rows, joint.cols) - needed <= most_padding) {
      groups.back() = joint;
    } else {
      groups.push_back({first, count, rows, cols});
      needed = elements(count, rows, cols);
    }
    first += count;
  }
  return groups;
}

const void* entry(const void* array, int bytes, Index b) {
  return array == nullptr ? nullptr : static_cast<const std::byte*>(array) + b * bytes;
}

}  // namespace

Survey::Survey(Queue& queue, Shapes shapes) : queue_(queue), shapes_(shapes) {
  if (shapes.count > 0 && queue.capturing()) {
    throw Error(ErrorCode::not_supported, "sizes cannot be read back while a graph is captured");
  }
  extent_ = extent_of(queue, shapes);
}

void Survey::count_classes() {
  rounds_.resize(ceil_div(shapes_.count, round_size));
  const std::size_t bytes = rounds_.size() * sizeof(Census);
  on_device_.emplace(queue_, bytes);
  auto* const censuses = static_cast<Census*>(on_device_->data());
  const PinnedScratch pinned(queue_, bytes);
  backend().fill(censuses, 0, bytes, queue_.stream());
  for (std::size_t r = 0; r < rounds_.size(); ++r) {
    take_census(queue_, round(r), censuses + r);
  }
  backend().copy({pinned.data(), 0, censuses, 0, bytes, 1}, queue_.stream());
  queue_.sync();
  std::copy_n(static_cast<const Census*>(pinned.data()), rounds_.size(), rounds_.begin());
  censuses_ = censuses;
}

Shapes Survey::round(std::size_t r) const {
  const Index first = static_cast<Index>(r) * round_size;
  return {shapes_.rows + first, shapes_.cols + first,
          shapes_.ld == nullptr ? nullptr : shapes_.ld + first,
          lesser(shapes_.count - first, round_size)};
}

std::vector<Survey::Group> Survey::groups() {
  if (censuses_ == nullptr && shapes_.count > 0) {
    count_classes();
  }
  std::vector<Group> all;
  for (const Census& census : rounds_) {
    std::ranges::copy(groups_of(census), std::back_inserter(all));
  }
  return all;
}

void Survey::run(const Arrays& arrays, const Widths& bytes, Info* info, const Untyped& work) {
  if (!queue_.runs_kernels() || groups().size() == 1) {
    work(queue_, 0, {0, shapes_.count, most_rows(), most_cols()}, arrays, info);
    return;
  }
  Sorting sorting{};
  Info* sorted_info = nullptr;
  const auto lay_out = [&](Arena arena) {
    const Index size = round(0).count;
    sorting.origins = arena.take<int>(size);
    sorted_info = arena.take<Info>(size);
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      void* const to = arrays[i] == nullptr ? nullptr : arena.take<std::byte>(size * bytes[i]);
      sorting.arrays[i] = {arrays[i], to, bytes[i]};
    }
    return arena.bytes();
  };
  const Scratch memory(queue_, lay_out(Arena()));
  lay_out(Arena(memory.data()));

  for (std::size_t r = 0; r < rounds_.size(); ++r) {
    for (int c = 1; c < shape_classes; ++c) {
      sorting.starts[c] = sorting.starts[c - 1] + rounds_[r].classes[c - 1].count;
    }
    sort_by_class(queue_, round(r), censuses_ + r, sorting);
    run_groups(groups_of(rounds_[r]), sorting, sorted_info, work);
    unsort(queue_, sorted_info, sorting.origins, info, round(r).count);
    info += round(r).count;
    for (Sorting::Array& array : sorting.arrays) {
      array.from = entry(array.from, array.bytes, round(r).count);
    }
  }
}

void Survey::run_groups(const std::vector<Group>& groups, const Sorting& sorting, Info* info,
                        const Untyped& work) {
  Streams streams(queue_);
  for (Index i = 0; i < std::ssize(groups); ++i) {
    const Group& group = groups[i];
    Arrays own{};
    std::ranges::transform(sorting.arrays, own.begin(), [&](const Sorting::Array& array) {
      return entry(array.to, array.bytes, group.first);
    });
    const int turn = streams.turn(i, std::ssize(groups));
    work(streams[turn], turn, group, own, info + group.first);
  }
}

}  // namespace tephra
