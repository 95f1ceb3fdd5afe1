// The emulator as a back end: the host's memory, streams that put their work off, and the limits of
// the card that TEPHRA_EMULATOR_CARD names.
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <vector>

#include "control/core/error.hpp"
#include "control/runtime/host/host_backend.hpp"
#include "control/runtime/lowered_limits.hpp"
#include "control/runtime/maker.hpp"
#include "magmablas/simt/wavefront.hpp"
#include "testing/emulator/order.hpp"
#include "testing/emulator/streams.hpp"

namespace tephra {
namespace {

class EmulatorBackend : public HostBackend {
 public:
  explicit EmulatorBackend(std::string_view card) : limits_(HostBackend::limits(0)) {
    limits_.warp_size = 32;
    limits_.shared_per_block_default = std::size_t{48} << 10;
    if (card == "h100") {
      describe("emulated H100", 900, 132, 227, 8);
    } else if (card == "a100") {
      describe("emulated A100", 800, 108, 163, 1);
    } else if (card == "t4") {
      describe("emulated T4", 750, 40, 64, 1);
    } else if (card == "mi100") {
      describe("emulated MI100", 908, 120, 64, 1);
      limits_.warp_size = simt::wavefront::size;
    } else {
      throw Error(ErrorCode::illegal_value, "TEPHRA_EMULATOR_CARD is not h100, a100, t4 or mi100");
    }
  }

  [[nodiscard]] std::string_view name() const override { return "emulator"; }
  [[nodiscard]] std::string description() const override { return "the kernels, on fibers"; }
  [[nodiscard]] bool runs_kernels() const override { return true; }
  const DeviceLimits& limits(int /*device*/) override { return limits_; }

  void release(Memory kind, void* memory) override {
    streams_.finish_all();
    HostBackend::release(kind, memory);
  }

  void fill(void* memory, int byte, std::size_t bytes, Stream stream) override {
    streams_.submit(stream, [=] { std::memset(memory, byte, bytes); });
  }

  // As in CUDA, pageable memory is read, or has been written, by the time this returns.
  void copy(const Copy& what, Stream stream) override {
    Copy later = what;
    std::vector<std::byte> staged;
    if (locate(what.from) == Memory::pageable) {
      staged.resize(what.runs * what.run_bytes);
      HostBackend::copy(
          {staged.data(), what.run_bytes, what.from, what.from_pitch, what.run_bytes, what.runs},
          stream);
      later.from_pitch = what.run_bytes;
    }
    streams_.submit(stream, [this, later, stream, bytes = std::move(staged)]() mutable {
      later.from = bytes.empty() ? later.from : bytes.data();
      HostBackend::copy(later, stream);
    });
    if (locate(what.to) == Memory::pageable) {
      sync_stream(stream);
    }
  }

  // Scratch memory starts as NaN.
  void* allocate_scratch(std::size_t bytes, Stream /*stream*/) override {
    return std::memset(allocate(Memory::device, bytes), 0xff, bytes);
  }

  void release_scratch(void* memory, Stream stream) override {
    streams_.submit(stream, [=, this] { HostBackend::release(Memory::device, memory); });
  }

  Stream create_stream() override { return streams_.create(false); }
  void destroy_stream(Stream stream) override { streams_.destroy(stream); }
  void sync_stream(Stream stream) override { streams_.finish(streams_.mark(stream)); }
  void run_on_cpu(const std::function<void()>& work, Stream stream) override {
    if (is_amd(limits_)) {
      throw Error(ErrorCode::not_supported, "emulator: the CPU cannot stand in on this card");
    }
    submit(work, stream);
  }
  void submit(const std::function<void()>& work, Stream stream) { streams_.submit(stream, work); }

  Stream acquire_side_stream(Stream /*main*/) override { return streams_.create(true); }
  void release_side_stream(Stream side) override { streams_.destroy(side); }
  void order_after(Stream later, Stream earlier) override {
    streams_.submit(later, [] {}, streams_.mark(earlier));
  }

  Event create_event(bool /*timed*/) override { return new Mark; }
  void destroy_event(Event event) override { delete &mark_of(event); }
  void record_event(Event event, Stream stream) override { mark_of(event) = streams_.mark(stream); }
  void wait_event(Stream stream, Event event) override {
    streams_.submit(stream, [] {}, mark_of(event));
  }
  bool event_reached(Event event) override {
    sync_event(event);
    return true;
  }
  void sync_event(Event event) override { streams_.finish(mark_of(event)); }

 private:
  using Mark = emulator::Streams::Mark;

  static Mark& mark_of(Event event) { return *static_cast<Mark*>(event); }

  void describe(const char* card, int arch, int multiprocessors, std::size_t shared_kib,
                int cluster) {
    limits_.name = card;
    limits_.arch = arch;
    limits_.multiprocessors = multiprocessors;
    limits_.shared_per_block = limits_.shared_per_multiprocessor = shared_kib << 10;
    limits_.max_cluster_size = cluster;
    limits_ = lowered(limits_);
  }

  DeviceLimits limits_;
  emulator::Streams streams_{!emulator::reversed()};
};

}  // namespace

void emulator::submit_to_card(const std::function<void()>& work, Stream stream) {
  dynamic_cast<EmulatorBackend&>(backend()).submit(work, stream);
}

std::unique_ptr<Backend> make_accelerator() {
  const char* card = std::getenv("TEPHRA_EMULATOR_CARD");
  return std::make_unique<EmulatorBackend>(card == nullptr ? "h100" : card);
}

}  // namespace tephra
