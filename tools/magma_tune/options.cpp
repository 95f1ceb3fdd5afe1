#include "tools/magma_tune/options.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace tephra::tuner {
namespace {

template <class Number>
Number positive(const std::string& option, const std::string& word) {
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc{} || *end != '\0' || !(number > 0)) {
    throw std::invalid_argument(option + " takes a positive number, not '" + word + "'");
  }
  return number;
}

std::vector<std::string> routines_in(const std::string& list) {
  const auto is_routine = [](std::string_view name) {
    return std::ranges::count(tuning::routine_names, name) > 0;
  };
  std::vector<std::string> names;
  for (std::size_t start = 0; start <= list.size(); start += names.back().size() + 1) {
    const std::string& name = names.emplace_back(list.substr(start, list.find(',', start) - start));
    const bool is_section = name.find_first_of("sdcz") == 0 && is_routine(name.substr(1));
    if (!is_section && !is_routine(name)) {
      throw std::invalid_argument("'" + name + "' is not a routine that is tuned");
    }
  }
  return names;
}

}  // namespace

Options::Options(const std::vector<std::string>& words) {
  for (auto at = words.begin(); at != words.end(); ++at) {
    const std::string& word = *at;
    const auto value = [&]() -> const std::string& {
      if (++at == words.end()) {
        throw std::invalid_argument(word + " needs a value");
      }
      return *at;
    };
    if (word == "--budget") {
      budget = positive<double>(word, value());
    } else if (word == "--only") {
      only = routines_in(value());
    } else if (word == "--check") {
      check = positive<int>(word, value());
    } else if (word == "--seed") {
      seed = positive<int>(word, value());
    } else if (word == "--model") {
      model = value();
    } else if (word == "--verbose") {
      verbose = true;
    } else if (word == "--help" || word == "-h") {
      help = true;
    } else if (word.starts_with('-') || !file.empty()) {
      throw std::invalid_argument("'" + word + "' is not expected");
    } else {
      file = word;
    }
  }
  if (file.empty() && check == 0 && !help) {
    throw std::invalid_argument("name the file to write");
  }
}

bool Options::wants(tuning::Routine routine, Precision precision) const {
  return only.empty() || std::ranges::any_of(only, [=](const std::string& name) {
           return name == name_of(routine) || name == name_of(routine, precision);
         });
}

}  // namespace tephra::tuner
