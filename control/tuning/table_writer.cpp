#include "control/tuning/table_file.hpp"

namespace tephra::tuning {
namespace {

using namespace syntax;

std::string text_of(const std::string& field) {
  return field;
}

std::string text_of(int field) {
  return std::to_string(field);
}

std::string text_of(const Cell& cell) {
  const std::string word(cell.choice.word());
  return cell.measured ? word : (cell.choice.empty() ? "" : word) + unmeasured;
}

/// `word` at the right of a column, after at least one space.
std::string column(const std::string& word, std::size_t width) {
  return std::string(greater(width, word.size()) - word.size() + 1, ' ') + word;
}

std::string format_section(const Section& section) {
  std::vector<std::size_t> widths;
  for (const Index n : section.widths) {
    widths.push_back(std::to_string(n).size());
  }
  for (std::size_t i = 0; i < section.cells.size(); ++i) {
    std::size_t& width = widths[i % widths.size()];
    width = greater(width, text_of(section.cells[i]).size());
  }

  std::string text = "\nsection " + name_of(section.routine, section.precision);
  const auto add_axis = [&](const char* label, const Axis& ends, bool heads_columns) {
    text += label;
    for (std::size_t j = 0; j < ends.size(); ++j) {
      text += column(std::to_string(ends[j]), heads_columns ? widths[j] : 0);
    }
  };
  add_axis("\nbatches", section.counts, false);
  add_axis("\nrows", section.heights, false);
  add_axis("\ncolumns     ", section.widths, true);
  for (std::size_t i = 0; i < section.cells.size(); ++i) {
    if (i % widths.size() == 0) {
      const Shape corner = section.corner(i);
      text += '\n' + column(std::to_string(corner.count), 5) + column(std::to_string(corner.m), 5);
    }
    text += column(text_of(section.cells[i]), widths[i % widths.size()]);
  }
  return text + '\n';
}

}  // namespace

std::string format_table(const Table& table) {
  std::string text = std::string(signature) + ' ' + text_of(version) + '\n';
  for_each_field(table, [&](const std::string& key, const auto& field) {
    text += key + ' ' + text_of(field) + '\n';
  });
  for (const Section& section : table.sections) {
    text += format_section(section);
  }
  return text + "\nend\n";
}

}  // namespace tephra::tuning
