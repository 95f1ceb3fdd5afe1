#include "testing/unit/tuning/random_table.hpp"

#include <array>
#include <string_view>

namespace tephra::test {
namespace {

using tuning::Choice;

Choice random_choice(std::mt19937& random) {
  constexpr std::array numbers{0, 0, 0, 1, 1, 2, 3, 4, 5, 7, 8, 16, 24, 32, 33, 64, 100, 255, 9999};
  const auto setting = [&](std::string_view letters) {
    const char letter = letters[random() % letters.size()];
    return random() % 4 == 0 ? Choice(letter) : Choice(letter, numbers[random() % numbers.size()]);
  };
  Choice choice;
  for (auto settings = random() % 7; settings > 0; --settings) {
    choice = choice.with(setting("abbccdeghkllnprrstuvwz"));
  }
  return random() % 8 == 0 ? choice : choice.with(setting("BBBCCTTSGGHLVZ"));
}

tuning::Axis random_axis(std::mt19937& random, Index step) {
  tuning::Axis ends(1 + random() % 3);
  for (Index end = 0; Index& next : ends) {
    next = end += 1 + static_cast<Index>(random() % step);
  }
  return ends;
}

}  // namespace

tuning::Table random_table(std::mt19937& random) {
  tuning::Table table{"", {"a card", 1, 2, 3, 4, 5}, "a toolkit", "a date", "made up", {}};
  for (std::size_t routine = 0; routine < tuning::routine_names.size(); ++routine) {
    for (const Precision precision : {Precision::s, Precision::d, Precision::c, Precision::z}) {
      tuning::Section section{static_cast<tuning::Routine>(routine),
                              precision,
                              random_axis(random, 2),
                              random_axis(random, 50),
                              random_axis(random, 30),
                              {}};
      section.cells.resize(section.counts.size() * section.heights.size() * section.widths.size());
      for (tuning::Cell& cell : section.cells) {
        cell = {random_choice(random), random() % 2 == 0};
      }
      table.sections.push_back(section);
    }
  }
  return table;
}

}  // namespace tephra::test
