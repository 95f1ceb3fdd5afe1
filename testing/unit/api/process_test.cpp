// What shows only in a process of its own: its first calls, its last, and the choice of back end.
#include <gtest/gtest.h>

#include <cstdio>
#include <filesystem>
#include <string>

#include "control/runtime/backend.hpp"

namespace tephra::test {
namespace {

/// What tephra_scenarios prints on both streams, then its exit status if that is not zero.
std::string run(const std::string& scenario, const std::string& settings = "") {
  const auto program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("tephra_scenarios");
  const std::string command =
      settings + " TEPHRA_SCENARIO=" + scenario + " '" + program.string() + "' 2>&1";
  FILE* pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  if (pipe == nullptr) {
    return "cannot start a shell";
  }
  std::string output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) {
    output += static_cast<char>(c);
  }
  const int status = pclose(pipe);
  return status == 0 ? output : output + "status " + std::to_string(status);
}

TEST(Process, WorksWithoutInitAndAfterFinalizeAndCountsThePairs) {
  EXPECT_EQ(
      run("pairs"),
      "factored\nfinalize -101\ninit 0\ninit 0\nfinalize 0\nfinalize 0\nfinalize -101\nfactored\n");
}

TEST(Process, StartsFromSeveralThreadsAtOnce) {
  EXPECT_EQ(run("threads"), "8 of 8 factored\n");
}

TEST(Process, WorksFromStaticConstructorsAndDestructors) {
  EXPECT_EQ(run("statics"), "factored\nfactored\nfree 0\nfinalize 0\n");
}

TEST(Process, PassesOverTheProgramsOwnLapackSymbols) {
  EXPECT_EQ(run("lapack"), "r = -5\n");
}

TEST(Process, TakesTheHostBackEndWhenTold) {
  EXPECT_EQ(run("choice", "MAGMA_BACKEND=host"), "init 0\nmalloc 0\nhost\n");
}

TEST(Process, TakesTheAcceleratorByDefault) {
  if (!backend().runs_kernels()) {
    GTEST_SKIP() << "needs an accelerator";
  }
  EXPECT_EQ(run("choice", "MAGMA_BACKEND="), "init 0\nmalloc 0\naccelerator\n");
}

TEST(Process, WithoutAGpuFallsBackUnlessToldNotTo) {
  if (backend().runs_kernels() && backend().name() != "cuda") {
    GTEST_SKIP() << "the emulator cannot be hidden";
  }
  EXPECT_EQ(run("choice", "CUDA_VISIBLE_DEVICES= MAGMA_BACKEND="), "init 0\nmalloc 0\nhost\n");
  const std::string refusal = run("choice", "CUDA_VISIBLE_DEVICES= MAGMA_BACKEND=cuda");
  EXPECT_TRUE(refusal.starts_with("magma_init: MAGMA_BACKEND=cuda, but ")) << refusal;
  EXPECT_TRUE(refusal.ends_with("\nmalloc -103\n")) << refusal;
}

TEST(Process, RefusesAnUnknownBackEnd) {
  EXPECT_EQ(run("choice", "MAGMA_BACKEND=gpu"),
            "magma_init: MAGMA_BACKEND=gpu is neither cuda nor host\ninit -104\n"
            "magma_malloc: MAGMA_BACKEND=gpu is neither cuda nor host\nmalloc -104\n");
}

}  // namespace
}  // namespace tephra::test
