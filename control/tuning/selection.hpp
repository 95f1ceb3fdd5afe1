// Which table a device gets.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "control/runtime/device.hpp"
#include "control/tuning/table.hpp"

namespace tephra::tuning {

struct BuiltIn {
  std::string_view name;
  std::string_view text;
};

/// The files in control/tuning/tables. The build writes the definition.
std::span<const BuiltIn> built_in_tables();

/// Of those whose shared memory and clusters `card` has, the most like it. If there is none, a
/// table with no sections.
Table nearest_built_in(const Card& card);

/// The table in that file. Throws an Error with the reason if it is damaged, or not for `card`.
Table read_table_for(const Card& card, const std::string& path);

/// The table in MAGMA_TUNING_FILE, or else the nearest. The first file to be refused is reported on
/// the standard error. Only the first call for a kind of device takes any time, and the result
/// lasts as long as the process. The host back end's table has no sections.
const Table& table_for(const DeviceLimits& device);

/// While this lives, table_for answers with `table` in this thread.
class UsingTable {
 public:
  explicit UsingTable(const Table& table);
  UsingTable(const UsingTable&) = delete;
  UsingTable& operator=(const UsingTable&) = delete;
  ~UsingTable();

 private:
  const Table* previous_;
};

}  // namespace tephra::tuning
