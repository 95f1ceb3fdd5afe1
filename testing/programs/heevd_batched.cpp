// Eigenvalues and eigenvectors of batches of Hermitian matrices.
#include <memory>
#include <optional>
#include <vector>

#include "testing/frame/heevd_check.hpp"
#include "testing/programs/spectra.hpp"

namespace tephra::testing {
namespace {

struct HeevdBatched : spectra::Spectral {
  explicit HeevdBatched(const Request& request) : Spectral(request) {
    A.access = {uplo, vectors ? Uplo::full : uplo};
  }

  /// Of the reduction and the back-transformation.
  [[nodiscard]] double work(Index /*b*/) const override {
    return flops_of((vectors ? 5.0 : 2.0) / 3 * n * n * n);
  }

  [[nodiscard]] Measures measures() const override {
    const auto [residual, orthogonality] = bounds(n, n);
    return {{"values", residual}, {"residual", residual}, {"orthogonality", orthogonality}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    return {heevd::spectrum_error(uplo, A.initial(b), W.result(b)),
            vectors ? heevd::residual(uplo, A.initial(b), W.result(b), A.result(b)) : 0,
            vectors ? orthogonality(A.result(b)) : 0};
  }

  void on_cpu(Index b) const override { heevd::by_lapack(vectors, uplo, A.result(b), W.result(b)); }

#if defined(MAGMA_HAVE_CUDA) && CUSOLVER_VERSION >= 11701
  /// cuSOLVER takes no pointers, so the eigenvalues must follow one another.
  void by_vendor(Offers& offers) const override {
    if (n > 0 && W.stride() == n) {
      n <= 32 ? offer_jacobi(offers) : offer_reduction(offers);
    }
  }

  [[nodiscard]] cusolverEigMode_t mode() const {
    return vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
  }

  void offer_jacobi(Offers& offers) const {
    syevjInfo_t made = nullptr;
    vendor::require(cusolverDnCreateSyevjInfo(&made), "cusolverDnCreateSyevjInfo");
    const std::shared_ptr<syevjInfo> settings(made, cusolverDnDestroySyevjInfo);
    offers.cusolver([this, settings](Solver solver, int* statuses) {
      const auto call = [&](auto routine, auto... work) {
        routine(solver, mode(), uplo, n, A.device(0), A.ld(), W.device(0), work..., settings.get(),
                count);
      };
      int size = 0;
      call(CUSOLVER_AS(syevjBatched_bufferSize, heevjBatched_bufferSize), &size);
      call(CUSOLVER_AS(syevjBatched, heevjBatched), vendor_work(size * size_of(type)), size,
           statuses);
    });
  }

  void offer_reduction(Offers& offers) const {
    offers.cusolver([this](Solver solver, int* statuses) {
      const auto scalar = vendor::data_type(type);
      const auto call = [&](auto routine, auto... work) {
        routine(solver, nullptr, mode(), uplo, n, scalar, A.device(0).pointer, A.ld(),
                vendor::data_type(real_of(type)), W.device(0).pointer, scalar, work..., count);
      };
      Needs needs;
      call(CUSOLVER_X(syevBatched_bufferSize), &needs.device_bytes, &needs.host_bytes);
      host_work.resize(needs.host_bytes);
      call(CUSOLVER_X(syevBatched), vendor_work(static_cast<Index>(needs.device_bytes)).pointer,
           needs.device_bytes, host_work.data(), needs.host_bytes, statuses);
    });
  }

  /// It is allocated in the run that is not timed.
  [[nodiscard]] Address vendor_work(Index bytes) const {
    return {(device_work ? *device_work : device_work.emplace(bytes)).as<void>()};
  }

  mutable std::optional<DeviceBuffer> device_work;
  mutable std::vector<char> host_work;
#endif

  const Uplo uplo = ask_uplo();
  const Operand& A = input(Shape::square);
  const Info n = A.rows();
  const Operand& W = output("w", n, 1, real_of(type));
};

}  // namespace

void add_heevd_batched(Testers& testers) {
  testers.add<HeevdBatched>(ROUTINES(magma_, syevd_batched, heevd_batched), Form::batch,
                            [](auto heevd, HeevdBatched& p) {
                              return heevd(spectra::job_for(p.vectors), p.uplo, p.n, p.A.pointers(),
                                           p.A.ld(), p.W.pointers(), p.info(), p.count, p.queue);
                            });
}

}  // namespace tephra::testing
