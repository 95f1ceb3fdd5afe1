#include "testing/frame/blas_testers.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "testing/frame/blas_vendor.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/tester.hpp"

#define MAGMABLAS(name) \
  pick<T>(magmablas_s##name, magmablas_d##name, magmablas_c##name, magmablas_z##name)

namespace tephra::testing {

template <class T>
using CpuTriangular = void(const Side*, const Uplo*, const Op*, const Diag*, const Info* m,
                           const Info* n, const T* alpha, const T* A, const Info* lda, T* B,
                           const Info* ldb, std::size_t, std::size_t, std::size_t, std::size_t);

extern "C" {
CpuTriangular<float> strsm_, strmm_;
CpuTriangular<double> dtrsm_, dtrmm_;
CpuTriangular<Complex<float>> ctrsm_, ctrmm_;
CpuTriangular<Complex<double>> ztrsm_, ztrmm_;
}

namespace {

magma_trans_t option(Op op) {
  return op == Op::none ? MagmaNoTrans : op == Op::transpose ? MagmaTrans : MagmaConjTrans;
}

magma_uplo_t option(Uplo uplo) {
  return uplo == Uplo::lower ? MagmaLower : MagmaUpper;
}

/// The BLAS have no info, so the first run, which is not timed, clears the trial's.
Call without_info(magma_int_t count, const std::function<void(magma_queue_t)>& enqueue) {
  return [=, cleared = false](magma_int_t* info, magma_queue_t queue) mutable {
    if (!std::exchange(cleared, true)) {
      const std::vector<magma_int_t> zeros(count);
      magma_setvector(count, sizeof(magma_int_t), zeros.data(), 1, info, 1, nullptr);
    }
    enqueue(queue);
    return MAGMA_SUCCESS;
  };
}

template <Scalar T>
class BlasTrial {
 public:
  explicit BlasTrial(Trial& trial) : trial_(trial), input_(trial.input<T>()) {}

  void gemm() {
    Operand<T>& A = input_;
    Operand<T> B = trial_.random<T>("b", inner(), outer());
    Operand<T> C = trial_.random<T>("c", outer(), outer());
    call("gemm_batched", MAGMABLAS(gemm_batched), [&](auto routine, magma_queue_t queue) {
      routine(option(op_), MagmaNoTrans, outer(), outer(), inner(), one_, A.pointers(), A.ld(),
              B.pointers(), B.ld(), one_, C.pointers(), C.ld(), C.count(), queue);
    });
    problem_.vendor = [&](magma_queue_t queue) {
      return Vendor::gemm(op_, Op::none, A, B, C, queue);
    };
    run({&C, &A, &B}, elements() * outer(), C, [&](Index b, HostMatrix<T> result) {
      lapack::gemm(T(1), op_, A.host(b), Op::none, B.host(b), T(1), result);
    });
  }

  void gemm_vbatched() {
    Operand<T>& A = input_;
    Operand<T> B = trial_.random<T>("b", A.rows(), A.cols());
    Operand<T> C = trial_.random<T>("c", A.rows(), A.rows());
    const RandomParts parts(A.layout());
    call("gemm_vbatched", MAGMABLAS(gemm_vbatched), [&](auto routine, magma_queue_t queue) {
      routine(MagmaNoTrans, MagmaTrans, parts.rows(), parts.rows(), parts.cols(), one_,
              A.pointers(), parts.lds(), B.pointers(), parts.lds(), one_, C.pointers(), parts.lds(),
              C.count(), queue);
    });
    problem_.vendor = [&](magma_queue_t queue) {
      return Vendor::gemm_on_parts(parts, A, B, C, queue);
    };
    run({&C, &A, &B}, parts.mean([](double m, double k) { return m * m * k; }), C,
        [&](Index b, HostMatrix<T> result) {
          const HostMatrix<T> left = parts.of(A.host(b), b);
          lapack::gemm(T(1), Op::none, left, Op::transpose, parts.of(B.host(b), b), T(1),
                       result.sub(0, 0, left.rows, left.rows));
        });
  }

  void gemv() {
    Operand<T>& A = input_;
    Operand<T> x = trial_.random<T>("x", inner(), 1);
    Operand<T> y = trial_.random<T>("y", outer(), 1);
    call("gemv_batched", MAGMABLAS(gemv_batched), [&](auto routine, magma_queue_t queue) {
      routine(option(op_), A.rows(), A.cols(), one_, A.pointers(), A.ld(), x.pointers(), 1, one_,
              y.pointers(), 1, A.count(), queue);
    });
    problem_.vendor = [&](magma_queue_t queue) { return Vendor::gemv(op_, A, x, y, queue); };
    run({&y, &A, &x}, elements(), y, [&](Index b, HostMatrix<T> result) {
      lapack::gemm(T(1), op_, A.host(b), Op::none, x.host(b), T(1), result);
    });
  }

  /// The rivals are gemm, and compute both triangles.
  void rank_k(Op flip) {
    Operand<T>& A = input_;
    Operand<T> C = trial_.random<T>("c", outer(), outer());
    const Op op_a = op_ == Op::none ? Op::none : flip;
    const Op op_b = op_ == Op::none ? flip : Op::none;
    const auto with = [&](auto factor) {
      return [&, factor](auto update, magma_queue_t queue) {
        update(option(uplo_), option(op_a), outer(), inner(), factor, A.pointers(), A.ld(), factor,
               C.pointers(), C.ld(), C.count(), queue);
      };
    };
    if (flip == Op::adjoint) {
      call(is_complex<T> ? "herk_batched" : "syrk_batched",
           pick<T>(magmablas_ssyrk_batched, magmablas_dsyrk_batched, magmablas_cherk_batched,
                   magmablas_zherk_batched),
           with(Real<T>(1)));
    } else {
      call("syrk_batched", MAGMABLAS(syrk_batched), with(one_));
    }
    problem_.vendor = [&](magma_queue_t queue) { return Vendor::gemm(op_a, op_b, A, A, C, queue); };
    const auto counts = [&](T c, Index i, Index j) {
      return i == j                              ? (flip == Op::adjoint ? T(real(c)) : c)
             : (uplo_ == Uplo::lower) == (i > j) ? c
                                                 : T(0);
    };
    run(
        {&C, &A}, elements() * (outer() + 1) / 2, C,
        [&](Index b, HostMatrix<T> result) {
          lapack::gemm(T(1), op_a, A.host(b), op_b, A.host(b), T(1), result);
        },
        counts);
  }

  void triangular(bool solve) {
    Operand<T>& B = input_;
    const Side side = trial_.options().side;
    const Info order = side == Side::left ? B.rows() : B.cols();
    HostBatch<T> triangles(BatchLayout::aligned(order, order, B.count(), trial_.options().align));
    for_each_matrix(B.count(),
                    [&](Index b) { generate(triangles[b], Recipe{.dominant = true}, b); });
    Operand<T> A = trial_.operand("a", std::move(triangles));

    call(solve ? "trsm_batched" : "trmm_batched",
         solve ? MAGMABLAS(trsm_batched) : MAGMABLAS(trmm_batched),
         [&](auto routine, magma_queue_t queue) {
           routine(side == Side::left ? MagmaLeft : MagmaRight, option(uplo_), option(op_),
                   MagmaNonUnit, B.rows(), B.cols(), one_, A.pointers(), A.ld(), B.pointers(),
                   B.ld(), B.count(), queue);
         });
    problem_.vendor = [&](magma_queue_t queue) {
      return (solve ? Vendor::trsm : Vendor::trmm)(side, uplo_, op_, A, B, queue);
    };
    run({&B, &A}, elements() * order / 2, B, [&](Index b, HostMatrix<T> result) {
      const std::array<Info, 4> sizes{B.rows(), B.cols(), A.ld(),
                                      static_cast<Info>(greater<Index>(result.ld, 1))};
      const auto& [m, n, lda, ldb] = sizes;
      const Diag diag = Diag::non_unit;
      const T alpha = 1;
      (solve ? pick<T>(strsm_, dtrsm_, ctrsm_, ztrsm_) : pick<T>(strmm_, dtrmm_, ctrmm_, ztrmm_))(
          &side, &uplo_, &op_, &diag, &m, &n, &alpha, A.initial(b).data, &lda, result.data, &ldb, 1,
          1, 1, 1);
    });
  }

 private:
  using Vendor = vendor::Blas<T>;

  /// The shape of op(input).
  [[nodiscard]] Info outer() const { return op_ == Op::none ? input_.rows() : input_.cols(); }
  [[nodiscard]] Info inner() const { return op_ == Op::none ? input_.cols() : input_.rows(); }
  [[nodiscard]] double elements() const { return static_cast<double>(outer()) * inner(); }

  /// `enqueue(routine, queue)` calls ours, or the peer's routine of that name.
  template <class Routine, class Enqueue>
  void call(const std::string& name, Routine ours, Enqueue enqueue) {
    const auto bind = [count = input_.count(), enqueue](Routine routine) {
      return without_info(count, [=](magma_queue_t queue) { enqueue(routine, queue); });
    };
    const std::string symbol = "magmablas_" + (static_cast<char>(precision_of<T>) + name);
    problem_.ours = bind(ours);
    problem_.peer = [=](const Peer& peer) { return bind(peer.get<Routine>(symbol)); };
  }

  /// `counts(c, i, j)` is what matters of an element of the result.
  void run(
      std::vector<AnyOperand*> operands, double products, Operand<T>& result,
      const std::function<void(Index, HostMatrix<T>)>& on_cpu,
      const std::function<T(T, Index, Index)>& counts = [](T c, Index, Index) { return c; }) {
    problem_.operands = std::move(operands);
    problem_.flops = flops<T>(products, products);
    problem_.errors = [&](Index b) {
      Dense<T> found(result.rows(), result.cols());
      Dense<T> expected(result.rows(), result.cols());
      for_each(result.initial(b), [&](T c, Index i, Index j) { expected(i, j) = c; });
      on_cpu(b, expected.view());
      // Where terms cancel, the error stays in proportion to the old result.
      const double size = frobenius_norm(expected.cview());
      for_each(result.result(b),
               [&](T c, Index i, Index j) { found(i, j) = counts(c - expected(i, j), i, j); });
      const double error = frobenius_norm(found.cview());
      return std::vector{
          error == 0
              ? 0
              : error / (size + (&result == &input_ ? 0 : frobenius_norm(result.initial(b))))};
    };
    const double longest = greater(input_.rows(), input_.cols());
    problem_.bounds = {trial_.tol() * std::numeric_limits<Real<T>>::epsilon() * std::sqrt(longest)};
    problem_.cpu = [&](Index b) { on_cpu(b, result.host(b)); };
    trial_.run(problem_);
  }

  Trial& trial_;
  Operand<T> input_;
  Op op_ = trial_.options().op;
  Uplo uplo_ = trial_.options().uplo;
  CScalar<T> one_ = std::bit_cast<CScalar<T>>(T(1));
  Problem problem_;
};

}  // namespace

template <Scalar T>
int run_blas_tester(int argc, const char* const* argv, BlasRoutine routine) {
  struct Tester {
    const char* name;
    void (*test)(Trial&);
  };
  const std::array<Tester, 7> testers{{
      {"gemm_batched", [](Trial& trial) { BlasTrial<T>(trial).gemm(); }},
      {"gemm_vbatched", [](Trial& trial) { BlasTrial<T>(trial).gemm_vbatched(); }},
      {"gemv_batched", [](Trial& trial) { BlasTrial<T>(trial).gemv(); }},
      {"herk_batched", [](Trial& trial) { BlasTrial<T>(trial).rank_k(Op::adjoint); }},
      {"syrk_batched", [](Trial& trial) { BlasTrial<T>(trial).rank_k(Op::transpose); }},
      {"trmm_batched", [](Trial& trial) { BlasTrial<T>(trial).triangular(false); }},
      {"trsm_batched", [](Trial& trial) { BlasTrial<T>(trial).triangular(true); }},
  }};
  const auto [name, test] = testers.at(static_cast<std::size_t>(routine));
  return run_tester(argc, argv, {name, precision_of<T>, {"difference"}}, test);
}

#define INSTANTIATE(T) template int run_blas_tester<T>(int, const char* const*, BlasRoutine);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
