// A tuning table: what was found fastest on one card, for each routine, precision and shape.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/device.hpp"
#include "control/tuning/choice.hpp"

namespace tephra::tuning {

/// Those that a table has a say in, and their names in the same order.
enum class Routine : char {
  geqrf_batched,
  getrf_batched,
  potrf_batched,
  syevd_batched,
  gesvj_batched,
  geqrf,
  getrf,
  potrf
};
inline constexpr auto routine_names =
    std::to_array<std::string_view>({"geqrf_batched", "getrf_batched", "potrf_batched",
                                     "syevd_batched", "gesvj_batched", "geqrf", "getrf", "potrf"});

inline std::string_view name_of(Routine routine) {
  return routine_names.at(static_cast<std::size_t>(routine));
}

/// As in "dgeqrf_batched".
std::string name_of(Routine routine, Precision precision);

/// `count` matrices of m by n.
struct Shape {
  Index m;
  Index n;
  Index count = 1;
};

/// As in "100 of 64x32".
std::string to_string(Shape shape);

/// The rising, inclusive upper ends of intervals. The last interval has no end, so that every size
/// lies in one.
using Axis = std::vector<Index>;

struct Cell {
  Choice choice;
  bool measured = false;

  friend bool operator==(const Cell&, const Cell&) = default;
};

/// The choices of one routine in one precision.
struct Section {
  Routine routine = Routine::geqrf_batched;
  Precision precision = Precision::d;
  Axis counts;
  Axis heights;
  Axis widths;
  std::vector<Cell> cells;  ///< By count, then height, then width.

  [[nodiscard]] std::size_t index(Shape shape) const;
  /// The upper ends of that cell's intervals.
  [[nodiscard]] Shape corner(std::size_t index) const;

  friend bool operator==(const Section&, const Section&) = default;
};

/// What a table says of the card that it is for.
struct Card {
  std::string device;
  int arch = 0;
  int multiprocessors = 0;
  int warp = 0;
  int shared_kb = 0;  ///< For one block.
  int cluster = 0;

  static Card of(const DeviceLimits& limits);

  friend bool operator==(const Card&, const Card&) = default;
};

struct Table {
  std::string name;  ///< Of a built-in table, or the path of a file. The file does not hold it.
  Card card;
  std::string toolkit;
  std::string date;
  std::string origin;  ///< "measured", or how it was modelled.
  std::vector<Section> sections;

  /// Null if there is none.
  [[nodiscard]] const Section* section(Routine routine, Precision precision) const;
  /// Empty if there is no such section.
  [[nodiscard]] Choice choice(Routine routine, Precision precision, Shape shape) const;

  friend bool operator==(const Table&, const Table&) = default;
};

}  // namespace tephra::tuning
