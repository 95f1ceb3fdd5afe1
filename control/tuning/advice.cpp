#include "control/tuning/advice.hpp"

#include <cstdio>
#include <cstdlib>

#include "control/tuning/selection.hpp"

namespace tephra::tuning {

bool logging() {
  static const bool wanted = [] {
    const char* value = std::getenv("MAGMA_LOG");
    return value != nullptr && std::strtol(value, nullptr, 10) > 0;
  }();
  return wanted;
}

void log(std::string_view routine, Shape shape, std::string_view path, std::string_view chooser) {
  const std::string line = "tephra: " + std::string(routine) + ", " + to_string(shape) + ": " +
                           std::string(path) + " [" + std::string(chooser) + "]\n";
  std::fputs(line.c_str(), stderr);
}

Advice::Advice(const DeviceLimits& device, Routine routine, Precision precision, Shape shape,
               bool applies)
    : routine_(routine),
      precision_(precision),
      shape_(shape),
      on_host_(device.arch == 0),
      table_(applies && !on_host_ ? &table_for(device) : nullptr) {}

Choice Advice::choice() const {
  return table_ == nullptr ? Choice() : table_->choice(routine_, precision_, shape_);
}

std::string Advice::chooser() const {
  if (table_ == nullptr) {
    return std::string(on_host_ ? by_host : by_rules);
  }
  return "table " + table_->name + ": " + std::string(choice().word());
}

}  // namespace tephra::tuning
