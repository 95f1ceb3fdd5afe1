#include "testing/unit/qr/routes.hpp"

#include "control/runtime/backend.hpp"
#include "magmablas/qr/gram_panel.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/streamed.hpp"
#include "magmablas/qr/tall.hpp"
#include "magmablas/qr/update.hpp"
#include "src/qr/planner.hpp"

namespace tephra::test {

using tuning::Step;
using Path = Step::Path;

ForcedTable::ForcedTable(Index narrow_width, Step narrow, Step wide, int warps_to_fill) {
  steps_.counts = steps_.heights = {1};
  steps_.widths = {narrow_width, narrow_width + 1};
  steps_.cells = {{narrow.choice()}, {wide.choice()}};
  table_.warps_to_fill = warps_to_fill;
  table_.min_slab_rows = 32;
  table_.work_per_stream = 1;
}

const tuning::GeqrfTable* ForcedTable::get() const {
  table_.steps = &steps_;
  return &table_;
}

template <Scalar T>
std::vector<Route> all_routes() {
  if (!backend().runs_kernels()) {
    return {{"host", ForcedTable({}), 6, 6}, {"host", ForcedTable({}), 150, 140}};
  }
  const DeviceLimits& device = backend().limits(backend().current_device());
  std::vector<Route> routes;
  const auto add = [&](const std::string& kind, const ForcedTable& table, Index m, Index n) {
    const std::string name = kind + " " + std::to_string(m) + "x" + std::to_string(n);
    const qr::Planner<T> plan{device, *table.get(), 1};
    EXPECT_TRUE(plan.allows(table.get()->step(m, n, 1), m, n)) << name << " forces nothing";
    routes.push_back({name, table, m, n});
  };

  for (int variant = 0; const Layout& layout : qr::on_chip_layouts<T>) {
    EXPECT_EQ(qr::on_chip_variant<T>(layout.height(), layout.width()), variant++);
    add("on chip", ForcedTable({Path::on_chip}), layout.height(), layout.width());
  }
  add("on chip, in stages", ForcedTable({Path::on_chip, 8}), 36, 27);

  for (const Layout& warp : qr::tall_layouts<T>) {
    add("tall, three warps", ForcedTable({Path::tall}), Index{3} * warp.height(), warp.width());
    if (device.max_cluster_size > 1) {
      add("tall, a cluster", ForcedTable({Path::tall}), Index{10} * warp.height(), warp.width());
    }
  }
  add("tall, in stages", ForcedTable({Path::tall, 8}), 100, 27);

  add("streamed", ForcedTable({Path::streamed}), 200, qr::streamed_width);
  add("streamed, in slabs", ForcedTable({Path::streamed}, 100), 600, qr::streamed_width);
  add("blocked over streamed",
      ForcedTable(qr::streamed_width, {Path::streamed}, {Path::blocked, qr::streamed_width}, 0), 40,
      20);

  for (const int width : qr::gram_widths<T>) {
    add("Gram", ForcedTable({Path::gram}), Index{3} * width, width);
    add("Gram, in slabs", ForcedTable({Path::gram}, 100), Index{8} * width + 10, width);
  }
  add("blocked over Gram", ForcedTable(16, {Path::gram}, {Path::blocked, 16}, 0), 70, 40);
  add("blocked, with Gram panels", ForcedTable({Path::blocked, 16, true}), 60, 35);

  for (const int width : qr::update_widths<T>) {
    const Step blocked{Path::blocked, static_cast<std::uint8_t>(width)};
    add("blocked", ForcedTable(blocked), width + 72, width + 68);
    add("blocked, in slabs", ForcedTable(blocked, 100), width + 100, width + 20);
  }
  return routes;
}

#define TEPHRA_INSTANTIATE(T) template std::vector<Route> all_routes<T>();
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::test
