#include <array>
#include <span>
#include <string>

#include "testing/stress/cases.hpp"

namespace tephra::testing::stress {
namespace {

enum class Needs : char { nothing, memory, gpu, capture };

struct Row {
  const char* testers;
  const char* flags;
  Needs needs = Needs::nothing;
};

/// The routines that take a queue and return nothing to the host.
constexpr const char* never_waiting =
    "@(*_batched?(_work|_strided)|*max_nocheck*|?@(axpy|scal|copy|swap|lacpy|laset|lascl|geadd|"
    "transpose*|symmetrize|@(ge|sy|he|tr)@(mv|mm)|trsv|trsm|@(sy|he)r?(2)k))";

// clang-format off
constexpr auto rows = std::to_array<Row>({
    // Squares that underflow or overflow, and pivots that have no reciprocal.
    {"*", "-n 2 --batch 9 --matrix rands_ufl"},
    {"*", "-n 2 --batch 9 --matrix ones_ufl"},
    {"*", "-n 2 --batch 9 --matrix poev_geo_ufl"},
    {"*", "-n 11 --matrix kronecker_small"},
    {"*", "-n 11 --matrix kronecker_large"},
    {"*", "-n 11 --matrix kronecker_ofl"},

    // Reflectors and pivots that are zero, and eigenvalues in clusters.
    {"[sz]*", "-n 40 --matrix holes"},
    {"*", "-n 11 --matrix upper"},
    {"*", "-n 11 --matrix zero"},
    {"*", "-n 3 --matrix ones"},
    {"*", "-n 11 --matrix outliers"},
    {"?@(@(sy|he)@(ev|gv)|ge@(sv[dj]|sdd|ev))*", "-n 512 --matrix outliers", Needs::gpu},
    {"?@(@(sy|he)@(ev|gv)|ge@(sv[dj]|sdd|ev))*", "-n 512 --matrix poev_cluster0", Needs::gpu},

    // A NaN or an infinity must show, end every iteration, and stay in its matrix.
    {"*", "-n 3 --spoil nan"},
    {"*", "-n 3 --spoil inf -U"},
    {"[dc]*", "-n 35 --spoil nan -U -JN"},

    // Options that are seldom used, and C with beta = 0.
    {"*", "-n 3 -U -SR -T -DU --transb C --beta 0 --pad 3"},
    {"*", "-n 3 -C --transb T --alpha 0 -JN -LV"},

    // No dimension has the limit of a grid's height.
    {"s*batched*", "-n 2 --batch 70000", Needs::gpu},
    {"s*", "-n 3 --nrhs 70000", Needs::gpu},
    {"s*", "-n 70000,2 --nrhs 2 -SR", Needs::gpu},
    {"s*", "-n 2,70000 --nrhs 2", Needs::gpu},

    // Large matrices in a batch, in silence.
    {"s@(getrf|potrf|geqrf)_batched", "-n 2049 --batch 2 --matrix identity", Needs::gpu},

    // The last columns are over 2^31 elements from the first. Strides have only 32 bits.
    {"s!(*strided)", "-n 36 --nrhs 36 --batch 1 --align 67108864", Needs::memory},
    {"sge@(lqf|ls|sv[dj]|sdd)*", "-n 2,36 --batch 1 --align 67108864", Needs::memory},

    // Work that waits, or that leaves the queue, cannot come back from a graph.
    {never_waiting, "-n 5 --nrhs 2 --graph", Needs::capture},
    {never_waiting, "-n 150 --nrhs 40 -U -C --graph", Needs::capture},
});
// clang-format on

bool has_routes(const Tester& tester) {
  return !matches(tester, "*batched*") && !matches(tester, never_waiting);
}

}  // namespace

void run_known_cases(Campaign& campaign, Choice testers) {
  constexpr Index room = 10'000'000;
  static constexpr std::array routes{"gpu", "cpu", "vendor"};
  for (const Row& row : rows) {
    if (row.needs >= Needs::gpu && !campaign.on_gpu()) {
      continue;
    }
    // A guard of one element leaves each matrix out of line.
    const std::string flags = std::string("--batch 3 --guard 1 ") + row.flags;
    const bool alone = row.needs == Needs::memory || row.needs == Needs::capture;
    for (const char* const route : std::span(routes).first(campaign.on_gpu() ? 3 : 2)) {
      campaign.for_each(
          {route}, std::ssize(testers), alone, [&](Index i, const Campaign::Run& run) {
            const Tester& tester = *testers[i];
            if (matches(tester, row.testers) && (*route == 'g' || has_routes(tester))) {
              run({tester, flags, room});
            }
          });
    }
  }
}

}  // namespace tephra::testing::stress
