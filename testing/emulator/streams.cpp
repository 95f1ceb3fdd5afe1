#include "testing/emulator/streams.hpp"

#include <utility>

namespace tephra::emulator {

Streams::Streams(bool eager_sides)
    : eager_sides_(eager_sides), lines_{{nullptr, std::make_shared<Line>()}} {}

Stream Streams::create(bool side) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(lines_, [](const auto& entry) {
    return entry.second->destroyed && entry.second->waiting.empty();
  });
  const auto line = std::make_shared<Line>();
  line->side = side;
  return lines_.emplace(line.get(), line).first->first;
}

void Streams::destroy(Stream stream) {
  const std::scoped_lock lock(mutex_);
  lines_.at(stream)->destroyed = true;
}

void Streams::submit(Stream stream, std::function<void()> work, const Mark& after) {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<Line> line = lines_.at(stream);
  Task task{std::move(work), {after}};
  // The default stream waits for the others, and they for it.
  for (const auto& [other, other_line] : lines_) {
    if ((stream == nullptr) != (other == nullptr) && !line->side && !other_line->side &&
        !other_line->waiting.empty()) {
      task.after.push_back(end_of(other_line));
    }
  }
  line->waiting.push_back(std::move(task));
  if (line->side == eager_sides_) {
    finish(end_of(line));
  }
}

Streams::Mark Streams::mark(Stream stream) {
  const std::scoped_lock lock(mutex_);
  submit(stream, [] {});
  return end_of(lines_.at(stream));
}

void Streams::finish(const Mark& mark) {
  const std::scoped_lock lock(mutex_);
  while (mark.line != nullptr && mark.line->started < mark.tasks) {
    for (const Mark& earlier : std::vector(mark.line->waiting.front().after)) {
      finish(earlier);
    }
    const Task task = std::move(mark.line->waiting.front());
    mark.line->waiting.pop_front();
    ++mark.line->started;
    task.work();
  }
}

void Streams::finish_all() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [stream, line] : std::map(lines_)) {
    finish(end_of(line));
  }
}

Streams::Mark Streams::end_of(const std::shared_ptr<Line>& line) {
  return {line, line->started + line->waiting.size()};
}

}  // namespace tephra::emulator
