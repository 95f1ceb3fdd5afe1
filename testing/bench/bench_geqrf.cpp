// Times magma_?geqrf_batched through the public interface and judges it against its targets.
//
// The shapes and the times to beat come from a CSV file with the columns routine, precision, m, n,
// batch, vendor, vendor_ms and magma_ms. Each real shape is also run in complex.
#include <magma_v2.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#include "testing/bench/workload.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/number.hpp"
#include "testing/frame/pick.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

struct Row {
  char precision;
  magma_int_t m;
  magma_int_t n;
  magma_int_t count;
  double peer_ms;  ///< The best peer's.
};

std::vector<Row> read_rows(const std::string& path) {
  std::ifstream file(path);
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream cells(line);
    std::vector<std::string> cell;
    for (std::string text; std::getline(cells, text, ',');) {
      cell.push_back(text);
    }
    if (cell.size() >= 8 && cell[0] == "geqrf" && cell[4] != "1") {
      rows.push_back({cell[1].at(0), parse_number(cell[2], 1), parse_number(cell[3], 1),
                      parse_number(cell[4], 1),
                      std::min(parse_number(cell[6], 0.0), parse_number(cell[7], 0.0))});
    }
  }
  if (rows.empty()) {
    throw std::runtime_error(path + " cannot be read or has no rows for batched geqrf");
  }
  return rows;
}

struct Result {
  double ms;
  double gflops;
  double residual;
  magma_int_t workspace;
};

template <Scalar T>
Result measure(const Library& library, Workload<T>& workload, const Row& row) {
  constexpr auto geqrf = pick<T>(magma_sgeqrf_batched, magma_dgeqrf_batched, magma_cgeqrf_batched,
                                 magma_zgeqrf_batched);
  constexpr auto query = pick<T>(magma_sgeqrf_batched_work, magma_dgeqrf_batched_work,
                                 magma_cgeqrf_batched_work, magma_zgeqrf_batched_work);
  using Pointers =
      decltype(pick<T>(float{}, double{}, magmaFloatComplex{}, magmaDoubleComplex{}))**;
  const auto pointers = [](const Batch<T>& batch) {
    return reinterpret_cast<Pointers>(const_cast<T**>(batch.pointers));
  };

  workload.reshape(row.m, row.n, row.count);
  magma_int_t bytes = -1;
  magma_int_t status = query(row.m, row.n, nullptr, row.m, nullptr, nullptr, nullptr, &bytes,
                             row.count, library.queue());
  const auto run = [&] {
    status |= geqrf(row.m, row.n, pointers(workload.A()), row.m, pointers(workload.tau()),
                    workload.info(), row.count, library.queue());
    library.wait();
  };
  const double ms = median_ms([&] { workload.restore(); }, run);

  const QrErrors errors = workload.errors();
  const QrErrors bounds = qr_bounds(row.m, row.n, std::numeric_limits<Real<T>>::epsilon(), 1);
  if (status != 0 || !(errors.residual <= bounds.residual) ||
      !(errors.orthogonality <= bounds.orthogonality)) {
    throw std::runtime_error("a wrong result at " + to_text(row.m) + "x" + to_text(row.n));
  }
  return {ms, geqrf_flops<T>(row.m, row.n) * row.count / ms / 1e6, errors.residual, bytes};
}

struct Score {
  std::vector<double> speed_ups;
  std::vector<double> complex_rates;  ///< Over the real rate.
};

template <std::floating_point R>
void run_rows(const Library& library, const std::vector<Row>& rows, Score& score) {
  Index capacity = 0;
  for (const Row& row : rows) {
    capacity = std::max(capacity, Index{row.m} * row.n * row.count);
  }
  Workload<R> reals(library.queue(), capacity);
  Workload<Complex<R>> complexes(library.queue(), capacity);
  for (const Row& row : rows) {
    if (row.precision == static_cast<char>(precision_of<R>)) {
      const Result real = measure(library, reals, row);
      const Result complex = measure(library, complexes, row);
      score.speed_ups.push_back(row.peer_ms / real.ms);
      score.complex_rates.push_back(complex.gflops / real.gflops);
      std::printf("%c %5d %5d %8d %8.4f %8.4f %8.2f %8.0f %10.0f %9.1e %8.1f\n", row.precision,
                  row.m, row.n, row.count, real.ms, row.peer_ms, score.speed_ups.back(),
                  real.gflops, complex.gflops, real.residual, real.workspace / 1e6);
    }
  }
}

bool report(const char* what, double value, double least) {
  std::printf("%-34s %5.2f, target %.1f: %s\n", what, value, least,
              value >= least ? "met" : "MISSED");
  return value >= least;
}

bool bench(const std::string& path) {
  const std::vector<Row> rows = read_rows(path);
  const Library library(0);
  magma_print_environment();
  std::puts(
      "      m     n    batch       ms  peer ms speed-up  Gflop/s in complex  residual  work MB");
  Score score;
  run_rows<double>(library, rows, score);
  run_rows<float>(library, rows, score);

  double log_sum = 0;
  for (const double speed_up : score.speed_ups) {
    log_sum += std::log(speed_up);
  }
  const double mean = std::exp(log_sum / static_cast<double>(score.speed_ups.size()));
  return std::ranges::min(
      {report("geometric mean speed-up", mean, 2),
       report("least speed-up", std::ranges::min(score.speed_ups), 1),
       report("least complex rate over real rate", std::ranges::min(score.complex_rates), 1)});
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: bench_geqrf PEERS.csv\n", stderr);
    return 2;
  }
  return tephra::testing::bench(argv[1]) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_geqrf: %s\n", failure.what());
  return 2;
}
