// The emulator as a back end: the host's memory, and the limits of the card that
// TEPHRA_EMULATOR_CARD names.
#include <cstdlib>
#include <string_view>

#include "control/core/error.hpp"
#include "control/runtime/host/host_backend.hpp"

namespace tephra {
namespace {

class EmulatorBackend : public HostBackend {
 public:
  explicit EmulatorBackend(std::string_view card) : limits_(HostBackend::limits(0)) {
    limits_.warp_size = 32;
    limits_.shared_per_block_default = std::size_t{48} << 10;
    if (card == "h100") {
      describe("emulated H100", 900, 132, 227, 8);
    } else if (card == "t4") {
      describe("emulated T4", 750, 40, 64, 1);
    } else {
      throw Error(ErrorCode::illegal_value, "TEPHRA_EMULATOR_CARD is neither h100 nor t4");
    }
  }

  [[nodiscard]] std::string_view name() const override { return "emulator"; }
  [[nodiscard]] std::string description() const override { return "the kernels, on fibers"; }
  [[nodiscard]] bool runs_kernels() const override { return true; }
  const DeviceLimits& limits(int /*device*/) override { return limits_; }

 private:
  void describe(std::string_view card, int arch, int multiprocessors, std::size_t shared_kib,
                int cluster) {
    limits_.name = card;
    limits_.arch = arch;
    limits_.multiprocessors = multiprocessors;
    limits_.shared_per_block = limits_.shared_per_multiprocessor = shared_kib << 10;
    limits_.max_cluster_size = cluster;
  }

  DeviceLimits limits_;
};

}  // namespace

std::unique_ptr<Backend> make_accelerator() {
  const char* card = std::getenv("TEPHRA_EMULATOR_CARD");
  return std::make_unique<EmulatorBackend>(card == nullptr ? "h100" : card);
}

}  // namespace tephra
