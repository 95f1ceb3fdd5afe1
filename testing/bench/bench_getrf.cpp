// Times the batched LU family through the public interface and judges it against its targets.
//
// The shapes, and the times for getrf to beat, are the peers'. cuBLAS's gesv and inverse are timed
// here.
#include <algorithm>
#include <cstdio>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "testing/bench/peers.hpp"
#include "testing/bench/workload.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/frame/operand.hpp"
#include "testing/frame/random.hpp"
#include "testing/frame/timing.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing {
namespace {

constexpr Index capacity = 105'000'000;

/// Ratios, each better if larger.
struct Score {
  std::vector<double> getrf;
  std::vector<double> gesv;
  std::vector<double> getri;
  std::vector<double> variable;
};

template <std::floating_point T>
class Bench {
 public:
  explicit Bench(const Library& library)
      : library_(library), queue_(library.queue()), A_(queue_, capacity), X_(queue_, capacity) {}

  void run_rows(const std::string& path, Score& score) {
    for (const PeerRow& row : read_peers(path, "getrf")) {
      if (row.precision == letter) {
        run_row(row.n, row.count, row.peer_ms, score);
      }
    }
  }

  /// The rate on sizes uniform in 1 to 128, over that on a size of 96, with and without the check.
  void run_variable(Score& score) {
    constexpr Info count = 10'000;
    const Operand room = pivots_for(128, count);
    const Integers pivots{room};
    A_.reshape(96, 96, count);
    const double fixed_ms = time(getrf(96, pivots));

    Random random(1);
    std::vector<Info> sizes(count);
    std::vector<T*> addresses(count);
    T* next = download(A_.A().pointers, 1)[0];
    double flops = 0;
    for (Index b = 0; b < count; ++b) {
      sizes[b] = 1 + static_cast<Info>(random.below(128));
      addresses[b] = std::exchange(next, next + Index{sizes[b]} * sizes[b]);
      flops += getrf_flops<T>(sizes[b], sizes[b]);
    }
    const DeviceBuffer device_sizes(count * sizeof(Info));
    const DeviceBuffer pointers(count * sizeof(T*));
    device_sizes.upload(sizes.data(), queue_);
    pointers.upload(static_cast<const void*>(addresses.data()), queue_);
    Info* const n = device_sizes.as<Info>();
    const double checked_ms = time([&] {
      require(pick<T>(magma_sgetrf_vbatched, magma_dgetrf_vbatched, 0, 0)(
                  n, n, pointers.as<T*>(), n, pivots.pointers(), A_.info(), count, queue_) == 0);
    });
    const double unchecked_ms = time([&] {
      require(pick<T>(magma_sgetrf_vbatched_max_nocheck, magma_dgetrf_vbatched_max_nocheck, 0, 0)(
                  n, n, n, 128, 128, 128, 128 * 128, 0, 0, pointers.as<T*>(), n, pivots.pointers(),
                  nullptr, A_.info(), count, queue_) == 0);
    });
    const double even_ms = fixed_ms * flops / (getrf_flops<T>(96, 96) * count);
    std::printf("%c size 96: %.4f ms; sizes 1 to 128: %.4f ms (%.3f), unchecked %.4f ms (%.3f)\n",
                letter, fixed_ms, checked_ms, even_ms / checked_ms, unchecked_ms,
                even_ms / unchecked_ms);
    score.variable.push_back(even_ms / std::max(checked_ms, unchecked_ms));
  }

 private:
  static constexpr char letter = static_cast<char>(precision_of<T>);

  static void require(bool right) {
    if (!right) {
      throw std::runtime_error("a call failed or gave a wrong result");
    }
  }

  [[nodiscard]] Operand pivots_for(Info n, Info count) const {
    return {HostBatch(Type::integer, {n, 1, n, count}), Space::device, queue_};
  }

  static T** pointers(const Workload<T>& workload) {
    return const_cast<T**>(workload.A().pointers);
  }

  template <class Value>
  std::vector<Value> download(const Value* device, Index size) const {
    std::vector<Value> values(size);
    magma_getvector(narrow<Info>(size), sizeof(Value), device, 1, values.data(), 1, queue_);
    return values;
  }

  /// The last matrix of a batch.
  [[nodiscard]] std::vector<T> last(const Workload<T>& workload) const {
    const Batch<T> batch = workload.A();
    return download(download(batch.pointers + batch.count - 1, 1)[0], batch.rows * batch.cols);
  }

  [[nodiscard]] double time(const std::function<void()>& call, bool restores = true) const {
    const auto prepare = [&] {
      if (restores) {
        X_.restore();
        A_.restore();
      }
    };
    const auto run = [&] {
      call();
      library_.wait();
    };
    return median_ms(prepare, run, 150);
  }

  std::function<void()> getrf(Info n, const Integers& pivots) const {
    return [this, n, &pivots] {
      require(pick<T>(magma_sgetrf_batched, magma_dgetrf_batched, 0, 0)(
                  n, n, pointers(A_), n, pivots.pointers(), A_.info(), narrow<Info>(A_.A().count),
                  queue_) == 0);
    };
  }

  void run_row(Info n, Info count, double peer_ms, Score& score) {
    const Operand room = pivots_for(n, count);
    const Integers pivots{room};
    const auto view = [&](const std::vector<T>& values) {
      return HostMatrix<const T>{values.data(), n, std::ssize(values) / n, n};
    };
    constexpr Type type = type_of<T>;
    const vendor::Blas blas = vendor::blas_of(queue_);
    constexpr double bound = 10 * std::numeric_limits<T>::epsilon();
    A_.reshape(n, n, count);
    X_.reshape(n, 1, count);
    A_.restore();
    X_.restore();
    const std::vector<T> A = last(A_);
    const std::vector<T> B = last(X_);

    // cuBLAS takes ints, whatever the width of Info.
    const DeviceBuffer int_pivots(Index{sizeof(int)} * n * count);
    const DeviceBuffer statuses(Index{sizeof(int)} * count);
    int* const ipiv = int_pivots.as<int>();

    const double cublas_gesv_ms = time([&] {
      int refusal = 0;
      CUBLAS(getrfBatched)(blas, n, Addresses{pointers(A_)}, n, ipiv, statuses.as<int>(), count);
      CUBLAS(getrsBatched)(blas, Op::none, n, 1, Addresses{pointers(A_)}, n, ipiv,
                           Addresses{pointers(X_)}, n, &refusal, count);
      require(refusal == 0);
    });
    const double gesv_ms = time([&] {
      require(pick<T>(magma_sgesv_batched, magma_dgesv_batched, 0, 0)(
                  n, 1, pointers(A_), n, pivots.pointers(), pointers(X_), n, A_.info(), count,
                  queue_) == 0);
    });
    require(solve_residual(Op::none, view(A), view(last(X_)), view(B)) <= bound);

    const double getrf_ms = time(getrf(n, pivots));
    require(lu_residual(view(A), view(last(A_)), download(pivots.device(count - 1), n).data()) <=
            bound);

    X_.reshape(n, n, count);
    const std::vector<Info> ours = download(pivots.data(), Index{n} * count);
    int_pivots.upload(std::vector<int>(ours.begin(), ours.end()).data(), queue_);
    const auto cublas_getri = [&] {
      CUBLAS(getriBatched)(blas, n, Addresses{pointers(A_)}, n, ipiv, Addresses{pointers(X_)}, n,
                           statuses.as<int>(), count);
    };
    const double cublas_getri_ms = time(cublas_getri, false);
    X_.restore();
    const auto getri = [&] {
      require(pick<T>(magma_sgetri_outofplace_batched, magma_dgetri_outofplace_batched, 0, 0)(
                  n, pointers(A_), n, pivots.pointers(), pointers(X_), n, A_.info(), count,
                  queue_) == 0);
    };
    const double getri_ms = time(getri, false);
    require(inverse_residual(view(A), view(last(X_))) <= bound);

    score.getrf.push_back(peer_ms / getrf_ms);
    score.gesv.push_back(cublas_gesv_ms / gesv_ms);
    score.getri.push_back(cublas_getri_ms / getri_ms);
    std::printf("%c %5d %8d %8.4f %8.4f %6.2f %8.4f %8.3f %6.2f %8.4f %8.3f %6.2f\n", letter,
                static_cast<int>(n), static_cast<int>(count), getrf_ms, peer_ms, score.getrf.back(),
                gesv_ms, cublas_gesv_ms, score.gesv.back(), getri_ms, cublas_getri_ms,
                score.getri.back());
  }

  const Library& library_;
  magma_queue_t queue_;
  Workload<T> A_;
  Workload<T> X_;
};

template <std::floating_point T>
void run(const Library& library, const std::string& path, Score& score) {
  Bench<T> bench(library);
  bench.run_rows(path, score);
  bench.run_variable(score);
}

bool bench(const std::string& path) {
  const Library library(0);
  if (!library.on_gpu()) {
    throw std::runtime_error("it needs a GPU");
  }
  magma_print_environment();
  std::puts(
      "      n    batch getrf ms     peer  ratio  gesv ms   cuBLAS  ratio getri ms   cuBLAS  "
      "ratio");
  Score score;
  run<double>(library, path, score);
  run<float>(library, path, score);

  using std::ranges::min;
  return min({at_least(1.8, "getrf, geometric mean speed-up", geometric_mean(score.getrf)),
              at_least(0.97, "getrf, least speed-up", min(score.getrf)),
              at_least(1.5, "gesv, geometric mean speed-up", geometric_mean(score.gesv)),
              at_least(1.5, "getri, geometric mean speed-up", geometric_mean(score.getri)),
              at_least(0.7, "rate of sizes 1 to 128 over the rate at 96", min(score.variable))});
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: bench_getrf PEERS.csv\n", stderr);
    return 2;
  }
  return tephra::testing::bench(argv[1]) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "bench_getrf: %s\n", failure.what());
  return 2;
}
