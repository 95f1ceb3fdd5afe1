#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <map>
#include <utility>

#include "control/core/error.hpp"
#include "control/tuning/table_file.hpp"

namespace tephra::tuning {
namespace {

using namespace syntax;

/// Goes through the words of each line that has any before its '#'.
class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text) { next_line(); }

  void require(bool condition, std::string_view complaint) const {
    if (!condition) {
      throw Error(ErrorCode::illegal_value,
                  line_.data() == nullptr
                      ? "it is cut short"
                      : "line " + std::to_string(number_) + ": " + std::string(complaint));
    }
  }

  [[nodiscard]] bool at_end_of_text() const { return line_.data() == nullptr; }
  [[nodiscard]] bool at_end_of_line() const { return line_.empty(); }

  [[nodiscard]] std::string_view peek() const {
    return {line_.begin(), std::ranges::find_if(line_, is_blank)};
  }

  std::string_view word() { return take(peek().size()); }
  std::string_view rest() { return take(line_.size()); }

  /// Takes the next word only if it is this one.
  bool accept(std::string_view wanted) { return peek() == wanted && !word().empty(); }

  int number() {
    const std::string_view digits = word();
    int value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    require(error == std::errc{} && end == digits.end() && value >= 0, "a number is expected");
    return value;
  }

  void next_line() {
    require(at_end_of_line(), "it has too many words");
    while (line_.empty() && !text_.empty()) {
      const std::string_view whole = text_.substr(0, text_.find('\n'));
      text_.remove_prefix(lesser(whole.size() + 1, text_.size()));
      line_ = whole.substr(0, whole.find('#'));
      while (!line_.empty() && is_blank(line_.back())) {
        line_.remove_suffix(1);
      }
      take(0);
      ++number_;
    }
    line_ = line_.empty() ? std::string_view() : line_;
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

  std::string_view take(std::size_t size) {
    const std::string_view taken = line_.substr(0, size);
    line_ = {std::find_if_not(line_.begin() + size, line_.end(), is_blank), line_.end()};
    return taken;
  }

  std::string_view text_;
  std::string_view line_;  ///< What is left of it. Null after the last.
  int number_ = 0;
};

void read_field(Reader& in, int& field) {
  field = in.number();
}

// Warnings and the log repeat these.
void read_field(Reader& in, std::string& field) {
  field = in.rest();
  const bool printable = std::ranges::all_of(field, [](char c) { return ' ' <= c && c <= '~'; });
  in.require(printable && !field.empty() && field.size() <= 200, "a short text is expected");
}

Table read_header(Reader& in) {
  if (!in.accept(signature)) {
    throw Error(ErrorCode::illegal_value, "it is not a tuning table");
  }
  const int found = in.number();
  in.require(found == version, "its format is version " + std::to_string(found) +
                                   ", and this library reads version " + std::to_string(version));
  Table table;
  std::map<std::string_view, int> times_read;
  for (in.next_line(); in.peek() != "section" && in.peek() != "end"; in.next_line()) {
    in.require(!in.at_end_of_text(), "");
    const std::string_view key = in.word();
    for_each_field(table, [&](std::string_view known, auto& field) {
      if (key == known) {
        in.require(++times_read[key] == 1, "it repeats an earlier line");
        read_field(in, field);
      }
    });
    if (!times_read.contains(key)) {
      in.rest();
    }
  }
  for_each_field(table, [&](std::string_view key, const auto& /*field*/) {
    in.require(times_read.contains(key), "the header has no " + std::string(key));
  });
  return table;
}

Axis read_axis(Reader& in, std::string_view name) {
  in.require(in.accept(name), "it does not list the " + std::string(name));
  Axis ends;
  do {
    const Index before = ends.empty() ? 0 : ends.back();
    in.require(ends.emplace_back(in.number()) > before, "the sizes must rise");
  } while (!in.at_end_of_line());
  in.next_line();
  return ends;
}

Cell read_cell(Reader& in) {
  std::string_view word = in.word();
  const bool measured = !word.ends_with(unmeasured);
  word.remove_suffix(measured ? 0 : 1);
  const std::optional<Choice> choice = measured || !word.empty() ? Choice::parse(word) : Choice();
  in.require(choice.has_value(), "a choice is missing or misspelled");
  return {choice.value_or(Choice()), measured};
}

void read_grid(Reader& in, Section& section) {
  section.counts = read_axis(in, "batches");
  section.heights = read_axis(in, "rows");
  section.widths = read_axis(in, "columns");
  for (const Index count : section.counts) {
    for (const Index m : section.heights) {
      in.require(in.number() == count && in.number() == m, "it is not the next batch and row");
      for (std::size_t j = 0; j < section.widths.size(); ++j) {
        section.cells.push_back(read_cell(in));
      }
      in.next_line();
    }
  }
}

void read_section(Reader& in, Table& table) {
  const std::string_view name = in.word();
  in.require(!name.empty(), "the section has no name");
  const auto* const known = std::ranges::find(routine_names, name.substr(1));
  Section section{};
  section.routine = static_cast<Routine>(known - routine_names.begin());
  section.precision = static_cast<Precision>(name[0]);
  in.require(table.section(section.routine, section.precision) == nullptr,
             "it repeats an earlier section");
  in.next_line();
  read_grid(in, section);
  if (known != routine_names.end() && name.find_first_of("sdcz") == 0) {
    table.sections.push_back(std::move(section));
  }
}

}  // namespace

Table parse_table(std::string_view text) {
  Reader in(text);
  Table table = read_header(in);
  while (in.accept("section")) {
    read_section(in, table);
  }
  in.require(in.accept("end"), "'section' or 'end' is expected");
  in.next_line();
  in.require(in.at_end_of_text(), "it follows the end");
  return table;
}

Card parse_card(std::string_view text) {
  Reader in(text);
  return read_header(in).card;
}

Table read_table(const std::string& path) {
  constexpr std::size_t most_bytes = 4 << 20;
  std::FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) {
    throw Error(ErrorCode::illegal_value, std::strerror(errno));
  }
  std::string text;
  std::array<char, 16384> piece{};
  while (text.size() <= most_bytes && std::feof(file) == 0 && std::ferror(file) == 0) {
    text.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file));
  }
  const int failure = std::ferror(file) != 0 ? errno : text.size() > most_bytes ? EFBIG : 0;
  std::fclose(file);
  if (failure != 0) {
    throw Error(ErrorCode::illegal_value, std::strerror(failure));
  }
  Table table = parse_table(text);
  table.name = path;
  return table;
}

}  // namespace tephra::tuning
