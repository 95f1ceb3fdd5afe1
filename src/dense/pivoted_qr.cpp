#include "src/dense/pivoted_qr.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "control/vendor/device_blas.hpp"
#include "control/vendor/lapack_pivoted.hpp"
#include "magmablas/pivoted_qr/step.hpp"
#include "src/dense/blocked_qr.hpp"
#include "src/dense/permutation.hpp"
#include "src/hybrid/room.hpp"

namespace tephra::dense {
namespace {

using hybrid::column_at;
using hybrid::Plan;
using hybrid::Temporary;

/// The order in which the columns start: LAPACK exchanges each pinned one with the first free one.
struct Lineup {
  Lineup(const Info* jpvt, Index n) : numbers(n) {
    std::iota(numbers.begin(), numbers.end(), 1);
    for (Info j = 0; j < n; ++j) {
      if (jpvt[j] != 0) {
        std::swap(numbers[pinned.size()], numbers[j]);
        pinned.push_back(j + 1);
      }
    }
  }

  std::vector<Info> numbers;
  std::vector<Info> pinned;  ///< Which are also the interchanges that bring them to the front.
};

/// Factors A(from:, from:). The host never learns a pivot, so it runs ahead of the device.
template <Scalar T>
void factor_free_columns(Queue& queue, const pivoted_qr::Factorization<T>& work, Index from) {
  const Matrix<T> A = work.A;
  const auto [m, n] = std::pair(A.rows, A.cols);
  pivoted_qr::measure(queue, work, from);
  for (const auto [offset, jb] : Blocks{lesser(m, n) - from, work.G.rows}) {
    const Index first = from + offset;
    const Index end = first + jb;
    for (Index k = first; k < end; ++k) {
      pivoted_qr::reflect(queue, work, first, k);
      if (k + 1 < n) {
        vendor::gemv(queue, Op::adjoint, T(1), A.tail(k, first), {work.v + k, m - k, 1}, T(0),
                     {work.products + first, n - first, 1});
        pivoted_qr::downdate(queue, work, first, k);
      }
    }
    vendor::gemm(queue, Op::none, Op::none, T(-1), A.sub(end, first, m - end, jb),
                 work.G.sub(0, end, jb, n - end), T(1), A.tail(end, end));
  }
}

template <Scalar T>
void geqp3_on_device(Queue& queue, Plan plan, Matrix<T> A, Info* jpvt, T* tau) {
  const auto [m, n] = std::pair(A.rows, A.cols);
  const Index steps = lesser(m, n);
  Lineup lineup(jpvt, n);
  const Index pinned = std::ssize(lineup.pinned);
  const Index fixed = lesser(pinned, m);

  const Temporary<T> scalars(queue, steps);
  const Temporary<Info> numbers(queue, n);
  const Temporary<pivoted_qr::Norm<Real<T>>> norms(queue, n);
  const Temporary<T> products(queue, n);
  const Temporary<T> G(queue, lesser(plan.nb, steps), n);
  const Temporary<T> v(queue, m);
  const Temporary<pivoted_qr::Exchange> exchange(queue, 1);
  vendor::prepare_blas(queue);

  if (pinned > 0) {
    const Matrix<T> V = A.columns(0, fixed);
    BlockedQr<T> qr(queue, hybrid::plan_for(hybrid::Algorithm::geqrf, V),
                    {.rows = m, .cols = fixed, .vectors = n - fixed});
    Permutation to_front(queue, pinned);
    to_front.set<Space::host>(queue, lineup.pinned.data(), pinned, n);
    to_front.apply(queue, Side::right, A);
    qr.factor({V}, scalars->data);
    qr.reflectors().multiply(Op::adjoint, {V}, scalars->data, {A.tail(0, fixed)});
  }
  hybrid::copy(queue, column_at<Space::host>(lineup.numbers.data(), n), *numbers);
  if (fixed < steps) {
    factor_free_columns<T>(
        queue,
        {A, scalars->data, numbers->data, norms->data, products->data, *G, v->data, exchange->data},
        fixed);
  }
  hybrid::copy(queue, *scalars, column_at<Space::device>(tau, steps));
  hybrid::fetch(queue, *numbers, column_at<Space::host>(jpvt, n));
}

}  // namespace

template <Scalar T>
void geqp3(Queue& queue, Plan plan, Matrix<T> A, Info* jpvt, T* tau) {
  if (plan.route != hybrid::Route::cpu && queue.runs_kernels() && !A.empty()) {
    geqp3_on_device(queue, plan, A, jpvt, tau);
    return;
  }
  using OnHost = hybrid::Mirror<T, Space::device>;
  const OnHost factors(queue, A);
  const OnHost scalars(queue, column_at<Space::device>(tau, lesser(A.rows, A.cols)));
  geqp3(queue, {hybrid::Route::cpu, plan.nb}, *factors, jpvt, scalars->data);
  factors.write_back();
  scalars.write_back();
  queue.sync();
}

template <Scalar T>
void geqp3(Queue& queue, Plan plan, HostMatrix<T> A, Info* jpvt, T* tau) {
  const auto by_device = [&] {
    hybrid::require_room(hybrid::mirror_bytes(A));
    const hybrid::Mirror<T, Space::host> dA(queue, A);
    geqp3(queue, plan, *dA, jpvt, tau);
    dA.write_back();
    queue.sync();
  };
  if (A.empty()) {
    std::ranges::copy(Lineup(jpvt, A.cols).numbers, jpvt);
  } else if (!hybrid::try_on_device(queue, plan.route, by_device)) {
    lapack::geqp3(A, jpvt, tau);
  }
}

#define TEPHRA_INSTANTIATE(T)                              \
  template void geqp3(Queue&, Plan, Matrix<T>, Info*, T*); \
  template void geqp3(Queue&, Plan, HostMatrix<T>, Info*, T*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
