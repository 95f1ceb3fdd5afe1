// Times magma_?syevd_batched through the public interface, and judges its speed and its errors
// against their targets. The shapes and the times to beat come from a CSV file.
#include <magma_v2.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "testing/bench/peers.hpp"
#include "testing/bench/random_batch.hpp"
#include "testing/bench/routes.hpp"
#include "testing/frame/family.hpp"
#include "testing/frame/heevd_check.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/matrices.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

/// The largest of ours over the largest of LAPACK's, on a few of the matrices.
struct Errors {
  double residual;
  double orthogonality;
};

class Bench {
 public:
  Bench(const Library& library, Type type)
      : library_(library), A_(type, library.queue()), W_(real_of(type), library.queue()) {}

  double time(const PeerRow& row, magma_vec_t job) {
    A_.reshape({row.n, row.n, row.n, row.count});
    W_.reshape({row.n, 1, row.n, row.count});
    info_.reserve(row.count * Index{sizeof(Info)});
    return median_ms([&] { A_.restore(); }, [&] { solve(job); });
  }

  /// After a run with vectors.
  [[nodiscard]] Errors errors() const {
    Errors ours{};
    Errors lapacks{};
    const auto raise = [](Errors& most, AnyMatrix A, AnyMatrix W, AnyMatrix Z) {
      const double residual = heevd::residual(Uplo::lower, A, W, Z);
      if (std::isnan(residual)) {
        throw std::runtime_error("a NaN in the results of order " + std::to_string(A.rows));
      }
      most = {greater(most.residual, residual), greater(most.orthogonality, orthogonality(Z))};
    };
    const Index count = A_.layout().count;
    for (const Index b : {Index{0}, count / 2, count - 1}) {
      const OwnedMatrix A = A_.initial(b);
      raise(ours, A, W_.result(b), A_.result(b));
      const OwnedMatrix Z{AnyMatrix(A)};
      const OwnedMatrix W(W_.type, A.rows, 1);
      heevd::by_lapack(true, Uplo::lower, Z, W);
      raise(lapacks, A, W, Z);
    }
    return {ours.residual / lapacks.residual, ours.orthogonality / lapacks.orthogonality};
  }

 private:
  void solve(magma_vec_t job) const {
    const auto [m, n, ld, count, guard] = A_.layout();
    require_success(ROUTINES(magma_, syevd_batched, heevd_batched)[A_.type](
        job, Uplo::lower, n, A_.pointers(), ld, W_.pointers(), info_.as<Info>(), count,
        library_.queue()));
    library_.wait();
  }

  const Library& library_;
  RandomBatch A_;
  RandomBatch W_;
  Room info_;
};

struct Tally {
  std::vector<double> speed_ups;
  double worst_error = 0;
};

void bench_rows(const Library& library, Type type, const std::vector<PeerRow>& rows, Tally& tally) {
  Bench real(library, type);
  Bench complex(library, complex_of(type));
  for (const PeerRow& row : rows) {
    if (row.precision == static_cast<char>(type)) {
      const double ms = real.time(row, MagmaVec);
      const Errors errors = real.errors();
      std::printf("%c %5d %8d %8.4f %8.3f %8.2f %9.4f %11.4f %9.2f %14.2f\n", row.precision,
                  static_cast<int>(row.n), static_cast<int>(row.count), ms, row.peer_ms,
                  row.peer_ms / ms, real.time(row, MagmaNoVec), complex.time(row, MagmaVec),
                  errors.residual, errors.orthogonality);
      tally.speed_ups.push_back(row.peer_ms / ms);
      tally.worst_error = std::max({tally.worst_error, errors.residual, errors.orthogonality});
    }
  }
}

bool bench(const std::string& path) {
  const std::vector<PeerRow> rows = read_peers(path, "syevd");
  const Library library(0);
  magma_print_environment();
  std::puts(
      "      n    batch       ms  peer ms speed-up values ms  complex ms  residual  orthogonality");
  Tally tally;
  bench_rows(library, Type::d, rows, tally);
  bench_rows(library, Type::s, rows, tally);
  return std::ranges::min(
      {at_least(2.5, "geometric mean speed-up", geometric_mean(tally.speed_ups)),
       at_least(0.97, "least speed-up", std::ranges::min(tally.speed_ups)),
       at_most(10, "largest error over LAPACK's", tally.worst_error)});
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: bench_syevd PEERS.csv\n", stderr);
    return 2;
  }
  return tephra::testing::bench(argv[1]) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_syevd: %s\n", failure.what());
  return 2;
}
