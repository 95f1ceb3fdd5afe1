// No routine reads past the end of a host matrix, even if the BLAS under it would.
#include <gtest/gtest.h>
#include <magma_v2.h>
#include <sys/mman.h>
#include <unistd.h>

#include <vector>

#include "control/core/index.hpp"
#include "testing/unit/support/setting.hpp"

namespace tephra::test {
namespace {

using Element = magmaDoubleComplex;

/// A definite matrix of order n that ends where readable memory does.
class AtPageEnd {
 public:
  explicit AtPageEnd(Index n)
      : half_(round_up<Index>(n * n * Index{sizeof(Element)}, sysconf(_SC_PAGESIZE))),
        pages_(static_cast<char*>(
            mmap(nullptr, 2 * half_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
        data_(reinterpret_cast<Element*>(pages_ + half_) - n * n) {
    EXPECT_EQ(mprotect(pages_, half_, PROT_READ | PROT_WRITE), 0);
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < n; ++i) {
        data_[i + j * n] = MAGMA_Z_MAKE(i == j ? 2.0 * n + i : 1, 1.0 * (i - j) / n);
      }
    }
  }
  AtPageEnd(const AtPageEnd&) = delete;
  ~AtPageEnd() { munmap(pages_, 2 * half_); }

  [[nodiscard]] Element* data() const { return data_; }

 private:
  Index half_;
  char* pages_;
  Element* data_;
};

TEST(PageEnd, RoutinesThatWorkOnRowsStopThere) {
  const Setting on_cpu("MAGMA_ROUTE", "cpu");
  constexpr magma_int_t room = 10'000;
  std::vector<Element> work(room);
  std::vector<Element> tau(room);
  std::vector<double> values(room);
  std::vector<double> rwork(room);
  std::vector<magma_int_t> iwork(room);
  magma_int_t info = 0;
  for (const magma_int_t n : {3, 6, 7, 10, 42, 43}) {
    const auto next = [n] { return AtPageEnd(n); };
    EXPECT_EQ(magma_zgelqf(n, n, next().data(), n, tau.data(), work.data(), room, &info), 0);
    EXPECT_EQ(magma_zgels(MagmaNoTrans, n - 1, n, n, next().data() + 1, n, next().data(), n,
                          work.data(), room, &info),
              0);
    EXPECT_EQ(magma_zgesdd(MagmaAllVec, n, n, next().data(), n, values.data(), next().data(), n,
                           next().data(), n, work.data(), room, rwork.data(), iwork.data(), &info),
              0);
    for (const magma_uplo_t uplo : {MagmaLower, MagmaUpper}) {
      EXPECT_EQ(magma_zpotri(uplo, n, next().data(), n, &info), 0);
      EXPECT_EQ(magma_zheevd(MagmaVec, uplo, n, next().data(), n, values.data(), work.data(), room,
                             rwork.data(), room, iwork.data(), room, &info),
                0);
    }
  }
}

}  // namespace
}  // namespace tephra::test
