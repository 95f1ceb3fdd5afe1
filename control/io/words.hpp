// The words and numbers of one line, read the same way in every locale.
#pragma once

#include <string_view>

#include "control/core/index.hpp"
#include "control/io/lines.hpp"

namespace tephra::io {

/// Words are parted by white space, and one that starts with `%` begins a comment. In each
/// function, `what` names the expected word for the error that the line's source throws.
class Words {
 public:
  Words(const Lines& source, std::string_view line);

  [[nodiscard]] bool empty() const { return rest_.empty() || rest_.front() == '%'; }

  std::string_view word(const char* what);

  /// A whole number that is not negative.
  Index count(const char* what);

  /// A number as C or Fortran prints it. One too small for a double is zero.
  double number(const char* what);

 private:
  void skip_space();

  const Lines* source_;
  std::string_view rest_;
};

/// Moves to the next line that has a word. At the end of the file, the result is empty.
Words next_words(Lines& lines);

}  // namespace tephra::io
