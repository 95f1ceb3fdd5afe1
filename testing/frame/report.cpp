#include "testing/frame/report.hpp"

#include <magma_v2.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "testing/frame/number.hpp"

namespace tephra::testing {
namespace {

const char* backend_name([[maybe_unused]] bool on_cuda) {
#if defined(MAGMA_HAVE_HIP)
  return magma_getdevice_arch() != 0 ? "hip" : "host";
#else
  return on_cuda ? "cuda" : "host";
#endif
}

/// Writes at once, so that a long run shows its progress and the two streams stay in order.
void write_line(const std::string& line, std::FILE* stream) {
  if (std::fputs((line + '\n').c_str(), stream) == EOF || std::fflush(stream) == EOF) {
    throw std::runtime_error("cannot write the report");
  }
}

}  // namespace

// magma_print_environment knows only the standard output.
void print_environment(const Options& options) {
  const int output = dup(STDOUT_FILENO);
  if (output < 0) {
    throw std::runtime_error("cannot write the report");
  }
  dup2(options.csv ? STDERR_FILENO : STDOUT_FILENO, STDOUT_FILENO);
  magma_print_environment();
  static_cast<void>(std::fflush(stdout));
  dup2(output, STDOUT_FILENO);
  close(output);
}

Report::Report(Subject subject, const Options& options, bool on_gpu)
    : subject_(std::move(subject)), options_(&options), on_gpu_(on_gpu) {}

void Report::add(const Row& row) {
  const bool failed = !row.ours.failure.empty() || !row.peer.failure.empty();
  failures_ += failed ? 1 : 0;
  const std::vector<Cell> line = cells(row, failed);
  if (!std::exchange(has_headings_, true)) {
    print(line, true);
  }
  print(line, false);

  const auto explain = [](const std::string& who, const Outcome& outcome) {
    if (!outcome.failure.empty()) {
      write_line("% " + who + ": " + outcome.failure, stderr);
    }
  };
  explain(subject_.symbol, row.ours);
  explain("the peer", row.peer);
  explain("the vendor, which does not count", row.vendor);
}

void Report::note(const std::string& text) {
  if (std::ranges::count(notes_, text) == 0) {
    write_line("% " + notes_.emplace_back(text), stderr);
  }
}

std::vector<Report::Cell> Report::cells(const Row& row, bool failed) const {
  const auto letter = static_cast<char>(subject_.type);
  std::string routine(subject_.name());
  routine.erase(routine.find(letter), 1);
  std::vector<Cell> line = {{"routine", routine, false},
                            {"precision", {letter}, false},
                            {"backend", backend_name(on_gpu_), false},
                            {"m", to_text(row.layout.rows), true},
                            {"n", to_text(row.layout.cols), true},
                            {"batch", to_text(row.layout.count), true}};
  const auto add_speed = [&](const std::string& prefix, const Outcome& outcome, bool shown) {
    constexpr auto fixed = std::chars_format::fixed;
    const auto& ms = outcome.ms;
    line.push_back({prefix + row.rate, ms ? to_text(row.work / *ms / 1e6, fixed, 2) : "", shown});
    line.push_back({prefix + "ms", ms ? to_text(*ms, fixed, 4) : "", shown});
  };
  const auto add_errors = [&](const std::string& prefix, const Outcome& outcome, bool shown) {
    for (std::size_t e = 0; e < row.measures.size(); ++e) {
      const std::string text = outcome.errors.empty()
                                   ? ""
                                   : to_text(outcome.errors[e], std::chars_format::scientific, 2);
      line.push_back({prefix + row.measures[e], text, shown});
    }
  };

  const bool vendor = on_gpu_ && options_->vendor;
  const bool peer = !options_->peer.empty();
  add_speed("", row.ours, true);
  line.push_back({"vendor", row.vendor_name, vendor});
  add_speed("vendor_", row.vendor, vendor);
  add_speed("cpu_", row.cpu, options_->lapack);
  add_speed("peer_", row.peer, peer);
  add_errors("", row.ours, options_->check);
  add_errors("peer_", row.peer, options_->check && peer);
  const char* const passed = options_->check ? "ok" : "unchecked";
  line.push_back({"status", failed ? "failed" : passed, true});
  return line;
}

void Report::print(const std::vector<Cell>& line, bool headings) const {
  constexpr std::size_t narrowest = 9;
  std::string text;
  for (const Cell& cell : line) {
    const std::string& word = headings ? cell.heading : cell.text;
    if (options_->csv) {
      text.append(text.empty() ? "" : ",").append(word);
    } else if (cell.in_table) {
      const std::string shown = word.empty() ? "-" : word;
      const std::size_t width = std::max({narrowest, cell.heading.size(), shown.size()});
      text.append(1 + width - shown.size(), ' ').append(shown);
    }
  }
  if (headings && !options_->csv) {
    text.front() = '%';
  }
  write_line(text, stdout);
}

}  // namespace tephra::testing
