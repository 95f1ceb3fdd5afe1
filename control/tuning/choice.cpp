#include "control/tuning/choice.hpp"

#include <string>

namespace tephra::tuning {
namespace {

// Those of <cctype> depend on the program's locale.
bool is_digit(char c) {
  return '0' <= c && c <= '9';
}

bool is_capital(char c) {
  return 'A' <= c && c <= 'Z';
}

bool is_small(char c) {
  return 'a' <= c && c <= 'z';
}

}  // namespace

Choice::Choice(char letter, std::optional<int> number) {
  (letter + (number ? std::to_string(*number) : "")).copy(letters_.data(), longest);
}

std::optional<Choice> Choice::parse(std::string_view word) {
  Choice choice;
  if (word == "-") {
    return choice;
  }
  if (word.empty() || word.size() > longest || !(is_capital(word[0]) || is_small(word[0]))) {
    return std::nullopt;
  }
  constexpr int most_digits = 4;
  int digits = 0;
  for (const char c : word.substr(1)) {
    digits = is_digit(c) ? digits + 1 : 0;
    if (digits > most_digits || (digits == 0 && !is_small(c))) {
      return std::nullopt;
    }
  }
  word.copy(choice.letters_.data(), longest);
  return choice;
}

char Choice::path() const {
  return is_capital(letters_[0]) ? letters_[0] : '\0';
}

std::optional<int> Choice::operator[](char letter) const {
  for (const char* at = letters_.data(); *at != '\0'; ++at) {
    if (*at == letter) {
      int number = 0;
      while (is_digit(*++at)) {
        number = 10 * number + (*at - '0');
      }
      return number;
    }
  }
  return std::nullopt;
}

Choice Choice::with(const Choice& setting) const {
  const bool is_path = setting.path() != '\0';
  const char replaced = is_path ? path() : setting.letters_[0];
  std::string kept;
  bool keeping = true;
  for (const char c : std::string_view(letters_.data())) {
    keeping = is_digit(c) ? keeping : c != replaced;
    if (keeping) {
      kept += c;
    }
  }
  const std::string added = setting.letters_.data();
  return parse(is_path ? added + kept : kept + added).value_or(setting);
}

}  // namespace tephra::tuning
