#include "testing/unit/api/xerbla.hpp"

#include <dlfcn.h>
#include <gtest/gtest.h>

#include <utility>

#include "control/core/config.hpp"
#include "magma_v2.h"

namespace {

thread_local bool recording = false;
thread_local std::string record;

}  // namespace

extern "C" TEPHRA_EXPORT void magma_xerbla(const char* name, magma_int_t info) {
  if (recording) {
    record += std::string(name) + ':' + std::to_string(info);
  } else {
    reinterpret_cast<decltype(&magma_xerbla)>(dlsym(RTLD_NEXT, "magma_xerbla"))(name, info);
  }
}

namespace tephra::test {

std::string complaint(const std::function<void()>& call) {
  recording = true;
  call();
  recording = false;
  return std::exchange(record, "");
}

std::string error_output(const std::function<void()>& call) {
  testing::internal::CaptureStderr();
  call();
  return testing::internal::GetCapturedStderr();
}

}  // namespace tephra::test
