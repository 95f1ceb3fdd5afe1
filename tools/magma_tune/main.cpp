// magma-tune, which docs/tuning.md describes.
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"
#include "control/tuning/selection.hpp"
#include "control/tuning/table_file.hpp"
#include "src/hybrid/plan.hpp"
#include "tools/magma_tune/campaign.hpp"
#include "tools/magma_tune/check.hpp"
#include "tools/magma_tune/options.hpp"

namespace tephra::tuner {
namespace {

using tuning::Table;

volatile std::sig_atomic_t interrupted = 0;

double seconds_so_far() {
  using Clock = std::chrono::steady_clock;
  static const Clock::time_point start = Clock::now();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 16> date{};
  std::strftime(date.data(), date.size(), "%F", std::gmtime(&now));
  return date.data();
}

/// A reader never sees half a file, and a crash leaves the last one.
void save(const Table& table) {
  const std::string draft = table.name + ".part";
  std::ofstream out(draft);
  out << format_table(table);
  out.close();
  if (!out) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + table.name);
  }
  std::filesystem::rename(draft, table.name);
}

/// The table of the file if there is one, and else a new one, or for a check the library's.
Table first_table(const Options& options, const Setup& setup) {
  const DeviceLimits& device = setup.bench.queue().limits();
  const tuning::Card card = setup.model ? setup.model->card() : tuning::Card::of(device);
  if (options.file.empty()) {
    return tuning::table_for(device);
  }
  if (options.check == 0 && !std::filesystem::exists(options.file)) {
    const std::string origin =
        setup.model ? std::string("modelled, from times on ") + device.name : "measured";
    return {options.file, card, backend().description(), today(), origin, {}};
  }
  try {
    return tuning::read_table_for(card, options.file);
  } catch (const Error& refusal) {
    throw std::runtime_error("cannot use " + options.file + ": " + refusal.what());
  }
}

/// Those that the options name. All that `table` lacks are added, as the library's table has them.
std::vector<tuning::Section*> wanted_sections(const Options& options, const Setup& setup,
                                              Table& table) {
  const Table& start = tuning::table_for(setup.bench.queue().limits());
  const auto wanted = [&](Routine routine, Precision precision) {
    return options.wants(routine, precision) && (!setup.model || Model::covers(routine));
  };
  for (std::size_t i = 0; i < tuning::routine_names.size(); ++i) {
    const auto routine = static_cast<Routine>(i);
    for (const Precision precision : {Precision::s, Precision::d, Precision::c, Precision::z}) {
      const bool inherited = options.check == 0 && start.section(routine, precision) != nullptr;
      if (table.section(routine, precision) == nullptr &&
          (inherited || wanted(routine, precision))) {
        table.sections.push_back(
            unmeasured_section(routine, precision, options.check == 0 ? start : Table()));
      }
    }
  }
  std::vector<tuning::Section*> sections;
  for (tuning::Section& section : table.sections) {
    if (wanted(section.routine, section.precision)) {
      sections.push_back(&section);
    }
  }
  if (sections.empty()) {
    throw std::invalid_argument("only the batched geqrf, getrf and potrf have a model");
  }
  return sections;
}

void tune(Setup& setup, const Table& table, const std::vector<tuning::Section*>& sections) {
  constexpr double seconds_between_reports = 5;
  save(table);
  std::fprintf(stderr, "magma-tune: tuning %s for %s\n", table.name.c_str(),
               table.card.device.c_str());
  double next_report = 0;
  const auto [measured, total, latest] = measure(setup, sections, [&](const Progress& progress) {
    if (const double now = seconds_so_far(); now >= next_report) {
      next_report = now + seconds_between_reports;
      save(table);
      std::fprintf(stderr, "%5.0f s  %zu of %zu cells  %s\n", now, progress.measured,
                   progress.total, progress.latest.c_str());
    }
  });
  save(table);
  std::printf("%zu of %zu cells are measured%s\nTo use the table, set MAGMA_TUNING_FILE=%s\n",
              measured, total, measured < total ? "; run this again to resume." : ".",
              std::filesystem::absolute(table.name).c_str());
}

int run(const Options& options) {
  seconds_so_far();
  if (!backend().runs_kernels()) {
    throw std::runtime_error("there is no GPU to measure: " + std::string(why_on_host()));
  }
  // These would override the choice on trial.
  unsetenv("MAGMA_ROUTE");
  unsetenv("MAGMA_BLOCK_SIZE");
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int) { interrupted = 1; });
  }

  Queue queue(backend().current_device());
  // The rest of the memory is left to workspace.
  const auto capacity = lesser(static_cast<Index>(hybrid::device_budget() / 3), Index{3} << 30);
  constexpr Index prime = 4'194'301;
  Bench bench(queue, capacity, lesser(prime, capacity / Index{sizeof(float)}));
  Setup setup{bench, {}, options.verbose, [&] {
                return interrupted != 0 || seconds_so_far() > options.budget;
              }};
  if (!options.model.empty()) {
    setup.model.emplace(options.model, queue.limits());
  }

  Table table = first_table(options, setup);
  const std::vector<tuning::Section*> sections = wanted_sections(options, setup, table);
  const tuning::UsingTable in_use(table);
  if (options.check > 0) {
    check(setup, sections, options.check, options.seed);
  } else {
    tune(setup, table, sections);
  }
  return setup.wrong_results == 0 ? 0 : 1;
}

}  // namespace
}  // namespace tephra::tuner

int main(int argc, char** argv) try {
  const tephra::tuner::Options options({argv + 1, argv + argc});
  if (options.help) {
    std::fputs(tephra::tuner::usage, stdout);
    return 0;
  }
  return tephra::tuner::run(options);
} catch (const std::invalid_argument& mistake) {
  std::fprintf(stderr, "magma-tune: %s; see --help\n", mistake.what());
  return 2;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "magma-tune: %s\n", failure.what());
  return 1;
}
