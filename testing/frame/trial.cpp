#include "testing/frame/trial.hpp"

#include <charconv>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "testing/frame/batch_file.hpp"
#include "testing/frame/device_buffer.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/number.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/random.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

template <Scalar T>
HostBatch<T> read_input(const Options& options, Report& report) {
  LoadedBatch<T> loaded = load_batch<T>(options.input, options.block, options.align);
  for (const std::string& note : loaded.notes) {
    report.note(options.input + ": " + note);
  }
  return std::move(loaded.batch);
}

template <Scalar T>
HostBatch<T> generate_input(const Options& options, Size size, std::uint64_t seed) {
  HostBatch<T> batch(BatchLayout::aligned(size.m, size.n, options.batch, options.align));
  const std::uint64_t first = Random(seed).bits();
  for_each_matrix(options.batch, [&](Index b) { generate(batch[b], options.recipe, first + b); });
  return batch;
}

/// The place of the first NaN, or else of the largest value.
Index worst(const std::vector<double>& errors) {
  Index found = 0;
  for (Index b = 1; b < std::ssize(errors) && !std::isnan(errors[found]); ++b) {
    if (!(errors[b] <= errors[found])) {
      found = b;
    }
  }
  return found;
}

std::string brief(double value) {
  return to_text(value, std::chars_format::scientific, 2);
}

}  // namespace

template <Scalar T>
Operand<T> Trial::input() {
  const Options& options = *setting_.options;
  HostBatch<T> batch = options.input.empty() ? generate_input<T>(options, size_, seed_)
                                             : read_input<T>(options, *setting_.report);
  layout_ = batch.layout();
  return {std::move(batch), Rank::matrix, "", setting_.library->queue()};
}

template <Scalar T>
Operand<T> Trial::random(const std::string& name, Index m, Index n) const {
  HostBatch<T> batch(BatchLayout::aligned(m, n, layout_.count, options().align));
  const std::uint64_t first = Random(~seed_).bits();
  for_each_matrix(layout_.count,
                  [&](Index b) { generate(batch[b], MatrixKind::rands, first + b); });
  return operand(name, std::move(batch));
}

void Trial::run(const Problem& problem) const {
  const Options& options = *setting_.options;
  Row row{};
  row.layout = layout_;
  row.flops = problem.flops * static_cast<double>(layout_.count);
  row.ours = run_library(problem, problem.ours, setting_.library->queue());
  if (!options.output.empty() && row.ours.ms) {
    save(problem);
  }
  if (const Peer* const peer = setting_.peer) {
    row.peer = run_library(problem, problem.peer(*peer), peer->queue());
  }
  if (options.vendor && setting_.library->on_gpu()) {
    run_vendor(problem, row);
  }
  if (options.lapack) {
    row.cpu = run_cpu(problem);
  }
  setting_.report->add(row);
}

Outcome Trial::run_library(const Problem& problem, const Call& call, magma_queue_t queue) const {
  const Library& library = *setting_.library;
  std::vector<magma_int_t> info(layout_.count, -1);
  const DeviceBuffer device_info(layout_.count * Index{sizeof(magma_int_t)});
  device_info.upload(info.data(), library.queue());

  magma_int_t status = MAGMA_SUCCESS;
  const auto run = [&] {
    if (status == MAGMA_SUCCESS) {
      status = call(device_info.as<magma_int_t>(), queue);
    }
    library.wait();
  };
  Outcome outcome{median_ms([&] { restore(problem); }, run), {}, {}};
  if (status != MAGMA_SUCCESS) {
    return {{}, {}, "it returned " + describe(status)};
  }

  check(problem, outcome);
  device_info.download(info.data(), library.queue());
  for (Index b = 0; b < layout_.count; ++b) {
    if (info[b] == 0) {
      continue;
    }
    outcome.failure = "info is " + to_text(info[b]) + " for matrix " + to_text(b);
    break;
  }
  return outcome;
}

void Trial::run_vendor(const Problem& problem, Row& row) const {
  const Library& library = *setting_.library;
  try {
    for (const vendor::Routine& routine : problem.vendor(library.queue())) {
      const auto run = [&] {
        routine.enqueue();
        library.wait();
      };
      const double ms = median_ms([&] { restore(problem); }, run);
      if (row.vendor.ms && *row.vendor.ms <= ms) {
        continue;
      }
      row.vendor_name = routine.name;
      row.vendor = {ms, {}, {}};
      check(problem, row.vendor);
    }
  } catch (const std::runtime_error& error) {
    row.vendor.failure = error.what();
  }
}

Outcome Trial::run_cpu(const Problem& problem) const {
  const auto prepare = [&] {
    for (AnyOperand* const operand : problem.operands) {
      operand->restore_on_host();
    }
  };
  return {median_ms(prepare, [&] { for_each_matrix(layout_.count, problem.cpu); }), {}, {}};
}

void Trial::restore(const Problem& problem) const {
  for (AnyOperand* const operand : problem.operands) {
    operand->restore_on_device();
  }
  setting_.library->wait();
}

void Trial::check(const Problem& problem, Outcome& outcome) const {
  if (!setting_.options->check || layout_.count == 0) {
    return;
  }
  for (AnyOperand* const operand : problem.operands) {
    operand->fetch();
  }

  const std::size_t measures = problem.bounds.size();
  std::vector<std::vector<double>> errors(measures, std::vector<double>(layout_.count));
  for_each_matrix(layout_.count, [&](Index b) {
    const std::vector<double> found = problem.errors(b);
    for (std::size_t e = 0; e < measures; ++e) {
      errors[e][b] = found.at(e);
    }
  });

  for (std::size_t e = 0; e < measures; ++e) {
    const Index b = worst(errors[e]);
    outcome.errors.push_back(errors[e][b]);
    if (errors[e][b] <= problem.bounds[e] || !outcome.failure.empty()) {
      continue;
    }
    outcome.failure = "the " + setting_.subject->errors[e] + " of matrix " + to_text(b) + " is " +
                      brief(errors[e][b]) + ", and the bound is " + brief(problem.bounds[e]);
  }
}

void Trial::save(const Problem& problem) const {
  constexpr std::string_view extension = ".npy";
  std::string stem = setting_.options->output;
  if (stem.ends_with(extension)) {
    stem.resize(stem.size() - extension.size());
  }
  for (AnyOperand* const operand : problem.operands) {
    operand->fetch();
    setting_.report->note("wrote " + operand->save(stem));
  }
}

#define INSTANTIATE(T)                \
  template Operand<T> Trial::input(); \
  template Operand<T> Trial::random(const std::string&, Index, Index) const;
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
