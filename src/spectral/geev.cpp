#include "src/spectral/geev.hpp"

#include <algorithm>

#include "control/vendor/device_spectral.hpp"
#include "magmablas/spectral/eigenvectors.hpp"
#include "src/blas/blas.hpp"
#include "src/hybrid/room.hpp"
#include "src/spectral/guard.hpp"
#include "src/spectral/left_vectors.hpp"

namespace tephra::spectral {
namespace {

using hybrid::Temporary;

/// Returns whether it succeeded. If not, the host's arrays are as they were.
template <Scalar T>
bool solve_on_device(Queue& queue, HostMatrix<T> A, Complex<Real<T>>* w, HostMatrix<T> VL,
                     HostMatrix<T> VR) {
  const Index n = A.rows;
  const Temporary<T> work(queue, n, n);
  const Temporary<T> left(queue, n, VL.cols);
  const Temporary<T> right(queue, n, greater(VL.cols, VR.cols));
  const Temporary<Complex<Real<T>>> values(queue, n);
  const Temporary<Info> info(queue, 1);
  hybrid::copy(queue, A, *work);
  const std::optional<Scale> scale = bring_into_range(queue, *work);
  if (!scale) {
    return false;
  }

  hybrid::copy(queue, work->columns(0, VL.cols), *left);
  // cuSOLVER writes a triangle there, and then copies the whole square.
  blas::laset(queue, Uplo::full, T(0), T(0), Batch<T>::of(*right));
  vendor::geev(queue, *work, values->data, *right, info->data);
  if (hybrid::fetch(queue, info->data) != 0 ||
      !(VL.empty() || find_left_vectors(queue, *left, values->data, *right))) {
    return false;
  }

  // cuSOLVER's lengths can be off by a hundred times the precision.
  eigenvectors::normalize(queue, *right, values->data, work->columns(0, VR.cols));
  hybrid::copy(queue, *left, VL);
  hybrid::copy(queue, work->columns(0, VR.cols), VR);
  hybrid::fetch(queue, *values, hybrid::column_at<Space::host>(w, n));
  for (Index i = 0; i < n; ++i) {
    w[i] = {scale->undo(w[i].re), scale->undo(w[i].im)};
  }
  return true;
}

}  // namespace

template <Scalar T>
Info geev(Queue& queue, HostMatrix<T> A, Complex<Real<T>>* w, HostMatrix<T> VL, HostMatrix<T> VR) {
  const Index n = A.rows;
  const hybrid::Route route =
      route_for(queue, tuning::Spectral::general, !VL.empty() || !VR.empty(), A);
  bool solved = false;
  hybrid::try_on_device(queue, route, [&] {
    hybrid::require_room(hybrid::mirror_bytes(A, VL, VR));
    solved = vendor::has_geev(n) && solve_on_device(queue, A, w, VL, VR);
  });
  if (solved) {
    return 0;
  }
  if (is_finite(A)) {
    return lapack::geev(A, w, VL, VR);
  }
  std::fill_n(w, n, Complex<Real<T>>(not_a_number<Real<T>>, not_a_number<Real<T>>));
  return narrow<Info>(n);
}

#define TEPHRA_INSTANTIATE(T) \
  template Info geev(Queue&, HostMatrix<T>, Complex<Real<T>>*, HostMatrix<T>, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::spectral
