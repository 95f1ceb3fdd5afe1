#include "testing/frame/judge.hpp"

#include <charconv>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "testing/frame/matrices.hpp"
#include "testing/frame/number.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/random.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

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

Outcome Judge::time(const Tester& tester, Function routine, magma_queue_t queue) const {
  problem_.begin_calls(queue);
  int status = MAGMA_SUCCESS;
  const auto prepare = [&] {
    restore({});
    library_.wait();
  };
  const auto run = [&] {
    if (status >= MAGMA_SUCCESS) {
      status = tester.call(routine, problem_);
    }
    library_.wait();
  };
  const double ms = median_ms(prepare, run);
  fetch();
  Outcome outcome = verdict(status);
  if (status >= MAGMA_SUCCESS) {
    outcome.ms = ms;
  }
  return outcome;
}

// Only the queue is waited for, so work that a routine leaves on another stream is missed.
Outcome Judge::guard(const Tester& tester) const {
  problem_.begin_calls(library_.queue());
  spoil();
  for (auto& [operand, name, rank] : problem_.operands_) {
    operand.poison_unread();
  }

  int status = MAGMA_SUCCESS;
  const std::function<void()> call = [&] { status = tester.call(tester.address, problem_); };
  const auto run = [&](const std::function<void()>& work) {
    restore({});
    work();
    magma_queue_sync(library_.queue());
    fetch();
    return std::pair(status, fingerprint());
  };
  const auto first = run(call);
  const auto second =
      run(options_.graph && library_.on_gpu() ? vendor::capture(library_.queue(), call) : call);

  Outcome outcome = verdict(status);
  if (outcome.failure.empty() && first != second) {
    outcome.failure = "two runs gave different bits";
  }
  return outcome;
}

void Judge::restore(std::optional<Space> space) const {
  for (auto& [operand, name, rank] : problem_.operands_) {
    operand.restore(space.value_or(operand.home()));
  }
  // An info on the host is written by the call, and not by its graph.
  if (problem_.info_ && (!options_.graph || problem_.info_->home() == Space::device)) {
    problem_.info_->restore(problem_.info_->home());
  }
  for (auto& [slot, array] : problem_.scratch_) {
    array.restore();
  }
}

Outcome Judge::measure() const {
  fetch();
  return errors();
}

Outcome Judge::verdict(int status) const {
  if (status < MAGMA_SUCCESS) {
    return {{}, {}, "it returned " + describe(status)};
  }
  Outcome outcome = errors();
  for (const std::string& failure : {find_wrong_info(status), find_trespass()}) {
    if (!failure.empty()) {
      outcome.failure = failure;
    }
  }
  return outcome;
}

Outcome Judge::errors() const {
  Outcome outcome;
  if (!options_.check || problem_.count == 0) {
    return outcome;
  }

  const std::vector<Measure> measures = problem_.measures();
  std::vector<std::vector<double>> errors(measures.size(), std::vector<double>(problem_.count));
  for_each_matrix(problem_.count, [&](Index b) {
    if (!is_spoiled(b)) {
      const std::vector<double> found = problem_.errors(b);
      for (std::size_t e = 0; e < measures.size(); ++e) {
        errors[e][b] = found.at(e);
      }
    }
  });

  for (std::size_t e = 0; e < measures.size(); ++e) {
    const auto [name, bound] = measures[e];
    const Index b = worst(errors[e]);
    outcome.errors.push_back(errors[e][b]);
    if (errors[e][b] <= bound || !outcome.failure.empty()) {
      continue;
    }
    outcome.failure = std::string("the ") + name + " of matrix " + to_text(b) + " is " +
                      brief(errors[e][b]) + ", and the bound is " + brief(bound);
  }
  return outcome;
}

std::string Judge::find_trespass() const {
  if (!options_.check) {
    return "";
  }
  int place = 0;
  for (const auto& [operand, name, rank] : problem_.operands_) {
    ++place;
    if (const std::optional<Index> b = operand.find_trespass()) {
      return (operand.access.writes ? "it wrote outside matrix " : "it changed input matrix ") +
             to_text(*b) + " of operand " + to_text(place);
    }
  }
  for (const auto& [slot, array] : problem_.scratch_) {
    if (array.overran()) {
      return "it wrote outside its workspace";
    }
  }
  return problem_.info_ && problem_.info_->find_trespass() ? "it wrote outside info" : "";
}

// A routine on one matrix may return its info.
std::string Judge::find_wrong_info(int status) const {
  const Info* const infos = problem_.info_ ? Integers{*problem_.info_}.result(0) : nullptr;
  if (infos != nullptr && status != 0 && (!problem_.single() || status != *infos)) {
    return "it returned " + to_text(status) + ", and info is " + to_text(*infos);
  }
  for (Index b = 0; b < problem_.count; ++b) {
    const Info info = infos != nullptr ? infos[b] : status;
    if (is_spoiled(b)) {
      if (info < 0 || !problem_.shows_spoilage(b, info)) {
        return "the results of spoiled matrix " + to_text(b) + " hide it; info is " + to_text(info);
      }
    } else if (info != (options_.check ? problem_.right_info(b) : 0)) {
      return "info is " + to_text(info) + " for matrix " + to_text(b);
    }
  }
  return "";
}

void Judge::fetch() const {
  for (auto& [operand, name, rank] : problem_.operands_) {
    if (options_.check) {
      operand.fetch();
    }
  }
  if (problem_.info_) {
    problem_.info_->fetch();
  }
}

void Judge::spoil() const {
  const Index middle = problem_.count / 2;
  if (!options_.spoil || !is_spoiled(middle)) {
    return;
  }
  const Operand& input = problem_.operands_.front().operand;
  const AnyMatrix A = input.initial(middle);
  Random random(problem_.request_.seed);
  for (;;) {
    const Index i = random.below(A.rows);
    const Index j = random.below(A.cols);
    if (lies_in(input.access.reads.value_or(Uplo::full), i, j)) {
      A.set(i, j, *options_.spoil);
      return;
    }
  }
}

bool Judge::is_spoiled(Index b) const {
  if (!options_.spoil || problem_.count == 0 || b != problem_.count / 2) {
    return false;
  }
  const AnyMatrix A = problem_.operands_.front().operand.initial(b);
  return A.rows > 0 && A.cols > 0;
}

std::size_t Judge::fingerprint() const {
  std::size_t sum = problem_.info_ ? problem_.info_->fingerprint() : 0;
  for (const auto& [operand, name, rank] : problem_.operands_) {
    sum = 31 * sum + operand.fingerprint();
  }
  return sum;
}

}  // namespace tephra::testing
