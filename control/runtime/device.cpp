#include "control/runtime/device.hpp"

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"

namespace tephra {

DeviceScope::DeviceScope(int device)
    : previous_(backend().current_device()), switched_(device != previous_) {
  if (switched_) {
    backend().set_device(device);
  }
}

DeviceScope::~DeviceScope() {
  if (switched_) {
    ignoring_failure([&] { backend().set_device(previous_); });
  }
}

}  // namespace tephra
