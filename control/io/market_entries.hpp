// The entries of a Matrix Market file, one at a time and as they are stored.
#pragma once

#include <optional>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"
#include "control/io/lines.hpp"
#include "control/io/market_header.hpp"
#include "control/io/words.hpp"

namespace tephra::io {

class MarketEntries {
 public:
  /// Indices start at 0 and are in range.
  struct Entry {
    Index row;
    Index col;
    Complex<double> value;
  };

  /// `lines` has just given `header`.
  MarketEntries(Lines& lines, const MarketHeader& header);

  /// The next entry, or nothing once the file has ended where its header said that it would.
  std::optional<Entry> next();

 private:
  Entry read_position(Words& words);
  Entry next_array_position();
  [[nodiscard]] Index first_array_row(Index col) const;
  Complex<double> read_value(Words& words) const;

  Lines* lines_;
  MarketHeader header_;
  Index read_ = 0;
  Index array_row_;
  Index array_col_ = 0;
  bool saw_lower_ = false;
  bool saw_upper_ = false;
};

}  // namespace tephra::io
