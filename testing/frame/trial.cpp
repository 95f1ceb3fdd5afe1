#include "testing/frame/trial.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "testing/frame/parallel.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {

void Trial::run(Report& report) const {
  const auto& [options, library, tester, peer, peer_tester] = setting_;
  add_notes(report);
  Row row = describe_problem();
  row.ours = options.guard > 0 ? judge_.guard(tester)
                               : judge_.time(tester, tester.address, library.queue());
  if (!options.output.empty() && (row.ours.ms || options.guard > 0)) {
    save(report);
  }
  if (peer != nullptr) {
    row.peer =
        judge_.time(peer_tester, peer->get<Function>(peer_tester.subject.symbol), peer->queue());
  }
  if (options.vendor && library.on_gpu()) {
    run_vendor(row);
  }
  if (options.lapack) {
    row.cpu = run_cpu();
  }
  report.add(row);
}

void Trial::add_notes(Report& report) const {
  std::vector<std::string> idle = setting_.options.ignored;
  for (const char* flag :
       {"--batch", "--nrhs", "-L", "-U", "-SL", "-SR", "-T", "-C", "--transb", "-DN", "-DU",
        "--alpha", "--beta", "--norm", "-JV", "-JN", "-LV", "-LN", "--itype"}) {
    if (setting_.options.has(flag) && std::ranges::count(problem_.asked_flags_, flag) == 0) {
      idle.emplace_back(flag);
    }
  }
  for (const std::string& flag : idle) {
    report.note(flag + " has no effect here");
  }
  for (const std::string& note : problem_.notes_) {
    report.note(note);
  }
}

Row Trial::describe_problem() const {
  Row row{};
  row.layout = problem_.operands_.front().operand.layout();
  row.rate = problem_.rate();
  const Index distinct =
      problem_.form == Form::variable ? problem_.count : lesser<Index>(problem_.count, 1);
  for (Index b = 0; b < distinct; ++b) {
    row.work += problem_.work(b) * problem_.count / static_cast<double>(distinct);
  }
  for (const Measure& measure : problem_.measures()) {
    row.measures.emplace_back(measure.name);
  }
  return row;
}

void Trial::run_vendor(Row& row) const {
  const Library& library = setting_.library;
  for (const auto& [operand, name, rank] : problem_.operands_) {
    if (operand.rows() == 0 || operand.cols() == 0 || problem_.count == 0) {
      return;
    }
  }
  try {
    vendor::Offers offers(problem_.type, problem_.count, library.queue());
    problem_.by_vendor(offers);
    for (const vendor::Rival& rival : offers.rivals()) {
      const auto run = [&] {
        rival.enqueue();
        library.wait();
      };
      const double ms = median_ms([&] { restore(Space::device); }, run);
      if (row.vendor.ms && *row.vendor.ms <= ms) {
        continue;
      }
      row.vendor_name = rival.name;
      row.vendor = judge_.measure();
      row.vendor.ms = ms;
    }
  } catch (const std::runtime_error& error) {
    row.vendor.failure = error.what();
  }
}

Outcome Trial::run_cpu() const {
  const std::function<void(Index)> work = [&](Index b) { problem_.on_cpu(b); };
  const auto run = [&] { for_each_matrix(problem_.count, work); };
  return {median_ms([&] { restore(Space::host); }, run), {}, {}};
}

void Trial::restore(Space space) const {
  judge_.restore(space);
  setting_.library.wait();
}

void Trial::save(Report& report) const {
  constexpr std::string_view extension = ".npy";
  std::string stem = setting_.options.output;
  if (stem.ends_with(extension)) {
    stem.resize(stem.size() - extension.size());
  }
  for (auto& [operand, name, rank] : problem_.operands_) {
    if (name == nullptr) {
      continue;
    }
    const std::string path = (stem + (*name == '\0' ? "" : "_")).append(name).append(extension);
    operand.fetch();
    operand.save(path, rank);
    report.note("wrote " + path);
  }
}

}  // namespace tephra::testing
