// Runs testers' command lines on all cores, and reports the ones that fail.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "testing/frame/library.hpp"
#include "testing/frame/tester.hpp"

namespace tephra::testing::stress {

/// MAGMA_ROUTE and MAGMA_BLOCK_SIZE. Null leaves the choice to the library.
struct Plan {
  const char* route = nullptr;
  const char* block_size = nullptr;
};

/// One call of a routine, as its tester would make it.
struct Case {
  const Tester& tester;
  std::string flags;  ///< With --guard and one size.
  Index room;         ///< The most elements in an operand.
};

class Campaign {
 public:
  /// Returns false, and runs nothing, if the matrix or the shape is not one for the tester.
  using Run = std::function<bool(const Case&)>;

  /// From now on, a fatal signal prints the commands of the cases that were running.
  Campaign();

  /// Calls `work(i, run)` for each i in [0, count). Each OpenMP thread has its own queue. With
  /// `alone`, there is just one.
  void for_each(Plan plan, Index count, bool alone,
                const std::function<void(Index, const Run&)>& work);

  /// Whether the back end is a real GPU.
  [[nodiscard]] bool on_gpu() const { return library_.on_gpu(); }

  /// Prints the totals, and returns the exit status.
  [[nodiscard]] int conclude() const;

 private:
  bool run(const Case& one, const Library& library, std::atomic<const char*>& running);

  Library library_{0};
  std::string environment_;  ///< The plan, as a shell takes it.
  std::atomic<Index> passed_ = 0;
  std::atomic<Index> failed_ = 0;
  std::atomic<Index> without_memory_ = 0;
};

}  // namespace tephra::testing::stress
