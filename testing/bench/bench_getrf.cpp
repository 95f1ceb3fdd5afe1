// Times the batched LU family through the public interface, and judges it against its targets. The
// shapes, and the times for getrf to beat, are the peers'. cuBLAS's gesv and inverse are timed
// here.
#include <algorithm>
#include <stdexcept>

#include "control/core/error.hpp"
#include "testing/bench/comparison.hpp"
#include "testing/bench/routes.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/frame/timing.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

/// gesv and the inverse of a batch, with the results in X.
class Solvers {
 public:
  Solvers(const Library& library, const Factorizations& work, RandomBatch& X)
      : library_(library), work_(work), X_(X) {}

  Figures gesv() {
    X_.reshape({n_, 1, n_, count_});
    const auto time = [&](const std::function<void()>& run) {
      return work_.ms(run, [&] { X_.restore(); });
    };
    const auto by_cublas = [&] {
      int refusal = 0;
      CUBLAS(getrfBatched)(blas_, n_, A_, n_, ipiv_.as<int>(), statuses_.as<int>(), count_);
      CUBLAS(getrsBatched)
      (blas_, Op::none, n_, 1, A_, n_, ipiv_.as<int>(), X_.pointers(), n_, &refusal, count_);
      vendor::require(refusal, "cublas?getrsBatched's check of its arguments");
    };
    const double cublas_ms = library_.on_gpu() ? time(by_cublas) : not_a_number;
    const double ms = time([&] {
      require_success(MAGMA(gesv_batched)[type](n_, 1, A_, n_, work_.pivots(), X_.pointers(), n_,
                                                work_.info(), count_, library_.queue()));
    });
    const Index b = count_ - 1;
    require_small(
        TYPED(solve_residual<T>(Op::none, work_.A().initial(b), X_.result(b), X_.initial(b))));
    return {{"gesv ms", ms}, {"gesv speed-up", cublas_ms / ms}};
  }

  Figures getri() {
    X_.reshape({n_, n_, n_, count_});
    work_.A().restore();
    work_.factor();
    const std::vector<Info> pivots = work_.all_pivots();
    ipiv_.upload(std::vector<int>(pivots.begin(), pivots.end()).data(), library_.queue());
    const auto time = [&](const std::function<void()>& call) {
      const auto run = [&] {
        call();
        library_.wait();
      };
      return median_ms([] {}, run, 150);
    };
    const auto by_cublas = [&] {
      CUBLAS(getriBatched)
      (blas_, n_, A_, n_, ipiv_.as<int>(), X_.pointers(), n_, statuses_.as<int>(), count_);
    };
    const double cublas_ms = library_.on_gpu() ? time(by_cublas) : not_a_number;
    X_.restore();
    const double ms = time([&] {
      require_success(MAGMA(getri_outofplace_batched)[type](
          n_, A_, n_, work_.pivots(), X_.pointers(), n_, work_.info(), count_, library_.queue()));
    });
    const Index b = count_ - 1;
    require_small(TYPED(inverse_residual<T>(work_.A().initial(b), X_.result(b))));
    return {{"getri ms", ms}, {"getri speed-up", cublas_ms / ms}};
  }

 private:
  void require_small(double residual) const {
    if (!(residual <= 10 * epsilon_of(type))) {
      throw std::runtime_error("a wrong solution of order " + to_text(n_));
    }
  }

  const Library& library_;
  const Factorizations& work_;
  RandomBatch& X_;
  const Type type = work_.type;
  const Index n_ = work_.A().layout().rows;
  const Index count_ = work_.A().layout().count;
  const Addresses A_ = work_.A().pointers();
  vendor::Blas blas_ = vendor::blas_of(library_.queue());
  /// cuBLAS takes ints, whatever the width of Info.
  const DeviceBuffer ipiv_{Index{sizeof(int)} * n_ * count_};
  const DeviceBuffer statuses_{Index{sizeof(int)} * count_};
};

void run(Comparison& comparison, Type type) {
  RandomBatch X(type, comparison.library().queue());
  comparison.time_shapes(type, [&](const Factorizations& work, double /*ms*/) {
    Solvers solvers(comparison.library(), work, X);
    Figures figures = solvers.gesv();
    std::ranges::copy(solvers.getri(), std::back_inserter(figures));
    return figures;
  });
}

bool bench(Comparison& comparison) {
  run(comparison, Type::d);
  run(comparison, Type::s);
  comparison.time_mixed_orders();
  return std::ranges::min(
      {comparison.meets(2.3, 0.97),
       at_least(1.5, "gesv, mean speed-up", geometric_mean(comparison["gesv speed-up"])),
       at_least(1.5, "getri, mean speed-up", geometric_mean(comparison["getri speed-up"]))});
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  using namespace tephra::testing;
  return Comparison::main(Routine::getrf, argc, argv, bench);
}
