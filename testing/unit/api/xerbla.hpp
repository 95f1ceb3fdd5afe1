// The test program defines its own magma_xerbla, as any program may.
#pragma once

#include <functional>
#include <string>

namespace tephra::test {

/// What `call` reports to magma_xerbla, as "routine:position"; empty if nothing.
std::string complaint(const std::function<void()>& call);

/// What `call` writes to standard error. Meanwhile reports go to the library's own magma_xerbla.
std::string error_output(const std::function<void()>& call);

}  // namespace tephra::test

#define EXPECT_COMPLAINT(call, expected) \
  EXPECT_EQ(::tephra::test::complaint([&] { call; }), expected)
