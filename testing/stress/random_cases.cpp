#include <array>
#include <cmath>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "testing/frame/number.hpp"
#include "testing/frame/random.hpp"
#include "testing/stress/cases.hpp"

namespace tephra::testing::stress {
namespace {

/// The tables would leave small matrices to the CPU, and in one block.
constexpr auto plans = std::to_array<Plan>(
    {{}, {}, {"gpu"}, {"gpu", "16"}, {"gpu", "5"}, {"hybrid", "8"}, {"vendor"}, {"cpu"}});

/// Writes a random command line. A tester passes over the flags that it lacks.
class Dice {
 public:
  Dice(std::uint64_t seed, Index largest) : random_(seed), largest_(largest) {}

  const Tester& tester(Choice testers) { return *testers[random_.below(std::ssize(testers))]; }

  std::string flags(const Tester& tester) {
    const bool batched = tester.form != Form::host && tester.form != Form::device;
    const Size size = shape();
    line_ = "-n " + to_text(size.m) + "," + to_text(size.n);
    if (batched) {
      add("--batch", extent(largest_ * largest_ / (size.m * size.n + 16)));
    }
    add("--nrhs", extent(one_in(3) ? largest_ : 8));
    add_matrix(size);
    add_layout();
    add_options();
    add("--seed", random_.below(1'000'000));
    return line_;
  }

 private:
  bool one_in(Index odds) { return random_.below(odds) == 0; }

  std::string pick(std::initializer_list<const char*> words) {
    return std::data(words)[random_.below(std::ssize(words))];
  }

  /// Has a uniform logarithm, but is often next to a size at which kernels change, or empty.
  Index extent(Index most) {
    if (one_in(40)) {
      return 0;
    }
    const auto size = static_cast<Index>(std::pow(most + 1, std::sqrt(random_.uniform())));
    return one_in(3) ? round_up<Index>(size, size < 24 ? 4 : 32) + random_.below(3) - 1 : size;
  }

  Size shape() {
    const Index m = extent(largest_);
    if (one_in(3)) {
      return {m, m};
    }
    if (!one_in(4)) {
      return {m, extent(largest_)};
    }
    const Index thin = extent(largest_ / 4);
    const Index length = extent(largest_ * largest_ / greater<Index>(thin, 2));
    return one_in(3) ? Size{thin, length} : Size{length, thin};
  }

  void add(std::string_view words) { line_.append(words.empty() ? "" : " ").append(words); }
  void add(const char* flag, Index value) { add(flag + (" " + to_text(value))); }

  void add_matrix(Size size) {
    std::string name = pick({"rands", "rands", "randn", "rand", "zero", "ones", "identity",
                             "jordan", "kronecker", "outliers", "upper", "holes"});
    if (one_in(2)) {
      name = size.m == size.n ? pick({"diag", "svd", "heev", "poev", "poev", "poev"})
                              : pick({"diag", "svd", "svd"});
      name += pick({"_rands", "_logrand", "_arith", "_geo", "_rgeo", "_cluster0", "_cluster1"});
    }
    const bool dominant = one_in(8);
    // At the underflow threshold nearly all of these is subnormal, and a rounding errs by as much
    // as one of the largest element does. Long sums of those miss the bounds, in LAPACK too.
    const bool peaked =
        name == "outliers" || ((dominant || name == "kronecker") && greater(size.m, size.n) > 16);
    if (one_in(3)) {
      name += pick({peaked ? "_large" : "_ufl", "_small", "_large", "_ofl"});
    }
    add("--matrix " + name + (dominant ? "_dominant" : ""));
    add(pick({"", "", "--cond 1", "--cond 100"}));
    if (one_in(16)) {
      add(pick({"--spoil nan", "--spoil inf"}));
    }
  }

  /// The guard also sets the alignment of each matrix.
  void add_layout() {
    add(pick({"", "", "--align 4", "--align 32"}));
    add(pick({"", "", "--pad 1", "--pad 9"}));
    add("--guard " + pick({"1", "2", "3", "33", "64", "64"}));
  }

  void add_options() {
    add(pick({"", "-L", "-U"}));
    add(pick({"", "-SR"}));
    add(pick({"", "", "-T", "-C"}));
    add(pick({"--transb N", "--transb T", "--transb C"}));
    add(pick({"", "", "-DU"}));
    add(pick({"", "--alpha 0", "--alpha -1", "--alpha 0.7,-1.3", "--alpha 0.7,-1.3"}));
    add(pick({"", "--beta 0", "--beta -0.6,0.2"}));
    add(pick({"", "--norm M", "--norm I", "--norm F"}));
    add(pick({"", "", "-JN"}));
    add(pick({"", "-LV"}));
    add(pick({"", "--itype 2", "--itype 3"}));
  }

  Random random_;
  Index largest_;
  std::string line_;
};

/// Those that run our own kernels come up three times as often.
std::vector<const Tester*> weighted(Choice testers) {
  std::vector<const Tester*> urn;
  for (const Tester* const tester : testers) {
    urn.insert(urn.end(), matches(*tester, "*batched*") ? 3 : 1, tester);
  }
  return urn;
}

}  // namespace

void run_random_cases(Campaign& campaign, Choice testers, Draw draw) {
  const std::vector<const Tester*> urn = weighted(testers);
  const Index room = 4 * draw.largest * draw.largest;
  const Index ways = std::ssize(plans);
  for (Index p = 0; p < ways; ++p) {
    const Index count = (draw.count + ways - 1 - p) / ways;
    campaign.for_each(plans[p], count, false, [&](Index i, const Campaign::Run& run) {
      Dice dice(Random(draw.seed).bits() + i * ways + p, draw.largest);
      const Tester& tester = dice.tester(urn);
      while (!run({tester, dice.flags(tester), room})) {
      }
    });
  }
}

}  // namespace tephra::testing::stress
