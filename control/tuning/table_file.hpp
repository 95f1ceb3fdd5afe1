// Tuning tables as text. docs/tuning.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "control/tuning/table.hpp"

namespace tephra::tuning {

/// The table in `text`, with no name. Sections of unknown routines are left out, as are unknown
/// lines of the header. Throws an Error that says what is wrong, and on which line.
Table parse_table(std::string_view text);

/// The same, but reads no further than the header.
Card parse_card(std::string_view text);

/// The table in a file, named by its path. Throws as parse_table does.
Table read_table(const std::string& path);

std::string format_table(const Table& table);

/// What the reader and the writer agree on.
namespace syntax {

inline constexpr std::string_view signature = "tephra-tuning";
inline constexpr int version = 1;
inline constexpr char unmeasured = '?';

/// Calls `visit(key, field)` for each line of the header, in order.
template <class AnyTable, class Visit>
void for_each_field(AnyTable& table, Visit visit) {
  visit("device", table.card.device);
  visit("arch", table.card.arch);
  visit("multiprocessors", table.card.multiprocessors);
  visit("warp", table.card.warp);
  visit("shared-kb", table.card.shared_kb);
  visit("cluster", table.card.cluster);
  visit("toolkit", table.toolkit);
  visit("date", table.date);
  visit("origin", table.origin);
}

}  // namespace syntax
}  // namespace tephra::tuning
