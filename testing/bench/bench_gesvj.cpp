// Times magma_?gesvj_batched through the public interface, and judges it against its targets. The
// shapes and the times to beat come from a CSV file.
#include <magma_v2.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "testing/bench/gesvj_workload.hpp"
#include "testing/bench/peers.hpp"
#include "testing/bench/routes.hpp"
#include "testing/frame/family.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

struct Result {
  double ms;
  double values_ms;  ///< Without vectors.
  double error;      ///< Over LAPACK's.
};

Result measure(const Library& library, Type type, const PeerRow& row) {
  const GesvjWorkload work(library.queue(), type, row.m, row.n, row.count);
  const auto time = [&](magma_vec_t job) {
    const auto run = [&] {
      require_success(MAGMA(gesvj_batched)[type](
          job, job, row.m, row.n, work.A.pointers(), row.m, work.S.pointers(), work.U.pointers(),
          row.m, work.V.pointers(), row.n, work.info.as<Info>(), row.count, library.queue()));
      library.wait();
    };
    return median_ms([] {}, run);
  };
  const double values_ms = time(MagmaNoVec);
  const double ms = time(MagmaVec);
  return {ms, values_ms, work.error_over_lapack()};
}

bool bench(const std::string& path) {
  const std::vector<PeerRow> rows = read_peers(path, "svd");
  const Library library(0);
  magma_print_environment();
  std::puts(
      "      n    batch       ms  peer ms speed-up values ms complex ms  error over LAPACK's");
  std::vector<double> speed_ups;
  double worst_error = 0;
  for (const PeerRow& row : rows) {
    const bool single = row.precision == 's';
    const Result real = measure(library, single ? Type::s : Type::d, row);
    const Result complex = measure(library, single ? Type::c : Type::z, row);
    const double error = greater(real.error, complex.error);
    speed_ups.push_back(row.peer_ms / real.ms);
    worst_error = greater(worst_error, error);
    std::printf("%c %5d %8d %8.4f %8.4f %8.2f %9.4f %10.4f %20.2f\n", row.precision,
                static_cast<int>(row.n), static_cast<int>(row.count), real.ms, row.peer_ms,
                speed_ups.back(), real.values_ms, complex.ms, error);
  }
  return std::ranges::min({at_least(2.0, "geometric mean speed-up", geometric_mean(speed_ups)),
                           at_least(0.97, "least speed-up", std::ranges::min(speed_ups)),
                           at_most(10, "greatest error over LAPACK's", worst_error)});
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: bench_gesvj PEERS.csv\n", stderr);
    return 2;
  }
  return tephra::testing::bench(argv[1]) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_gesvj: %s\n", failure.what());
  return 2;
}
