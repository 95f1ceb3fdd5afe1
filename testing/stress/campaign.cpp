#include "testing/stress/campaign.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <stdexcept>
#include <vector>

#include "testing/frame/judge.hpp"
#include "testing/frame/number.hpp"
#include "testing/frame/parallel.hpp"

namespace tephra::testing::stress {
namespace {

/// After a fault on the GPU every later case fails too.
constexpr Index most_failures = 200;

/// The command of each thread's case, or null.
std::array<std::atomic<const char*>, 64> commands;

void print_commands(int signal) {
  for (const char* const command : commands) {
    if (command == nullptr) {
      continue;
    }
    for (const char* const text : {"interrupted\n  ", command, "\n"}) {
      [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, text, std::strlen(text));
    }
  }
  _exit(128 + signal);
}

/// Sets or unsets a variable, and returns the same for a shell.
std::string set(const char* name, const char* value) {
  if (value == nullptr) {
    unsetenv(name);
    return "";
  }
  setenv(name, value, 1);
  return std::string(name) + "=" + value + " ";
}

Options parse(std::string flags) {
  std::vector<const char*> words = {flags.data()};
  for (char& letter : flags) {
    if (letter == ' ') {
      letter = '\0';
      words.push_back(&letter + 1);
    }
  }
  return parse_options(words);
}

}  // namespace

Campaign::Campaign() {
  magma_set_lapack_numthreads(1);
  for (const int fatal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGTERM}) {
    static_cast<void>(std::signal(fatal, print_commands));
  }
}

void Campaign::for_each(Plan plan, Index count, bool alone,
                        const std::function<void(Index, const Run&)>& work) {
  environment_ = set("MAGMA_ROUTE", plan.route) + set("MAGMA_BLOCK_SIZE", plan.block_size);
  const Index threads = alone ? 1 : lesser<Index>(magma_get_omp_numthreads(), commands.size());
  std::atomic<Index> next = 0;
  for_each_matrix(threads, [&](Index thread) {
    const Library library(0);
    const Run on_this_thread = [&](const Case& one) {
      return run(one, library, commands.at(thread));
    };
    for (Index i = next++; i < count && failed_ < most_failures; i = next++) {
      work(i, on_this_thread);
    }
  });
}

bool Campaign::run(const Case& one, const Library& library, std::atomic<const char*>& running) {
  const Tester& tester = one.tester;
  const Options options = parse(one.flags);
  const Recipe recipe = options.recipe_or(tester.domain.usual());
  if (!tester.domain.admits(recipe)) {
    return false;
  }

  const std::string command = environment_ + tester.command() + " " + one.flags;
  running = command.c_str();
  bool fits = true;
  std::string failure;
  try {
    const auto problem =
        tester.make({options, tester.subject.type, tester.form, recipe, options.sizes.at(0),
                     options.seed, library.queue(), one.room});
    failure = Judge(library, *problem).guard(tester).failure;
    passed_ += failure.empty() ? 1 : 0;
  } catch (const WrongShape&) {
    fits = false;
  } catch (const std::bad_alloc&) {
    ++without_memory_;
  } catch (const std::length_error&) {
    ++without_memory_;
  } catch (const std::exception& error) {
    failure = error.what();
  }
  running = nullptr;

  if (!failure.empty()) {
    ++failed_;
    std::printf("%s\n  %s\n", failure.c_str(), command.c_str());
    static_cast<void>(std::fflush(stdout));
  }
  return fits;
}

int Campaign::conclude() const {
  std::string totals = to_text(passed_.load()) + " passed, " + to_text(failed_.load()) + " failed";
  if (without_memory_ > 0) {
    totals += ", " + to_text(without_memory_.load()) + " left out for lack of memory";
  }
  std::puts(totals.c_str());
  return failed_ == 0 && passed_ > 0 ? 0 : 1;
}

}  // namespace tephra::testing::stress
