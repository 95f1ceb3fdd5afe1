// The parameters that the entry points for eigenvalues share.
#pragma once

#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/api/workspace.hpp"
#include "src/spectral/hermitian.hpp"

namespace tephra::api {

inline lapack::Job to_job(magma_vec_t job, std::string_view name) {
  require(job == MagmaVec || job == MagmaNoVec, name);
  return job == MagmaVec ? lapack::Job::vectors : lapack::Job::values;
}

/// The default is for a routine that has no range.
struct EigenRange {
  magma_range_t kind = MagmaRangeAll;
  double vl = 0;
  double vu = 0;
  Index il = 0;
  Index iu = 0;
  magma_int_t* mout = nullptr;

  [[nodiscard]] spectral::Selection selection(Index n) const {
    if (kind == MagmaRangeV) {
      require(n == 0 || vl < vu, "vu");
      return {.interval = {{vl, vu}}};
    }
    if (kind == MagmaRangeI) {
      require(il >= 1 && il <= greater<Index>(n, 1), "il");
      require(iu >= lesser(n, il) && iu <= n, "iu");
      return {std::nullopt, il - 1, iu};
    }
    return {};
  }
};

/// The default `rwork` is for a real routine, which has none.
template <Scalar T>
struct EigenWorkspace {
  T* work;
  Index lwork;
  magma_int_t* iwork;
  Index liwork;
  Real<T>* rwork = nullptr;
  Index lrwork = 1;

  [[nodiscard]] bool query() const { return lwork == -1 || lrwork == -1 || liwork == -1; }

  /// Checks the sizes, and writes those that are wanted. Returns whether that is all to do.
  [[nodiscard]] bool answers() const {
    require(query() || lwork >= 1, "lwork");
    require(query() || lrwork >= 1, "lrwork");
    require(query() || liwork >= 1, "liwork");
    ignore(Workspace<T>{work, query() ? -1 : lwork}.answers(1, 1));
    if (rwork != nullptr) {
      *rwork = 1;
    }
    stored_in(iwork, 1);
    return query();
  }
};

/// Checks the parameters that come before the matrices, and then in run() those that come after.
template <Scalar T>
class EigenCall {
 public:
  EigenCall(magma_vec_t jobz, EigenRange range, magma_uplo_t triangle, Index n,
            EigenWorkspace<T> workspace)
      : job_(to_job(jobz, "jobz")), range_(range), n_(n), workspace_(workspace) {
    require(range.kind == MagmaRangeAll || range.kind == MagmaRangeV || range.kind == MagmaRangeI,
            "range");
    uplo = to_uplo(triangle, "uplo");
    require(n >= 0, "n");
  }

  /// What stands for a matrix in checks: a query needs none.
  [[nodiscard]] const T* or_unused(const T* matrix) const {
    return Workspace<T>{nullptr, workspace_.query() ? -1 : 0}.or_unused(matrix);
  }

  /// Calls `solve(queue, wanted)`, unless this is a query or the matrix is empty.
  template <class Solve>
  Status run(Real<T>* w, Solve solve) const {
    const spectral::Wanted<Real<T>> wanted{job_, range_.selection(n_), w};
    require(w != nullptr || n_ == 0 || workspace_.query(), "w");
    if (workspace_.answers()) {
      return MAGMA_SUCCESS;
    }
    return run_to_completion([&](Queue& queue) {
      const spectral::Outcome outcome = n_ == 0 ? spectral::Outcome{} : solve(queue, wanted);
      stored_in(range_.mout, static_cast<magma_int_t>(outcome.chosen.size));
      return outcome.info;
    });
  }

  Uplo uplo;

 private:
  lapack::Job job_;
  EigenRange range_;
  Index n_;
  EigenWorkspace<T> workspace_;
};

}  // namespace tephra::api
