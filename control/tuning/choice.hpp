// One cell of a tuning table.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace tephra::tuning {

/// A word of settings, each a letter and perhaps a number, as in "B32" or "b128w4". A capital names
/// a path, and comes first. What a letter means is up to the routine, which ignores those that it
/// does not know. The empty choice, spelled "-", leaves everything to the routine's rules.
class Choice {
 public:
  static constexpr std::size_t longest = 30;

  constexpr Choice() = default;
  /// One setting. Its number has up to four digits.
  explicit Choice(char letter, std::optional<int> number = {});

  /// Nothing, unless `word` is well spelled.
  static std::optional<Choice> parse(std::string_view word);
  [[nodiscard]] std::string_view word() const { return empty() ? "-" : letters_.data(); }

  [[nodiscard]] bool empty() const { return letters_[0] == '\0'; }
  /// The capital, or 0.
  [[nodiscard]] char path() const;
  /// The number after `letter`, which is 0 if there is none, or nothing without that letter.
  [[nodiscard]] std::optional<int> operator[](char letter) const;

  /// This with one more setting, which replaces any of its letter, or any path if it is one.
  [[nodiscard]] Choice with(const Choice& setting) const;

  friend bool operator==(const Choice&, const Choice&) = default;

 private:
  std::array<char, longest + 1> letters_{};
};

}  // namespace tephra::tuning
