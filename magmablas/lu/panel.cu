#include "magmablas/lu/panel.hpp"

#include "magmablas/lu/panel_kernel.hpp"
#include "magmablas/lu/sliding_kernel.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
void launch(Queue& queue, int variant, Batch<T> A, Index left, Pivoting<T> pivoting, Batch<T> B) {
  simt::with_variant<panel_shapes<T>.size()>(variant, [&](auto index) {
    constexpr PanelShape S = panel_shapes<T>[decltype(index)::value];
    using Kernel =
        std::conditional_t<S.form == PanelShape::sliding, SlidingKernel<T, S>, PanelKernel<T, S>>;
    Kernel::launch(queue, A, left, pivoting, B);
  });
}

}  // namespace

template <Scalar T>
void factor_panel(Queue& queue, int variant, Batch<T> A, Index left, Pivoting<T> pivoting) {
  launch(queue, variant, A, left, pivoting, Batch<T>{});
}

template <Scalar T>
void factor_and_solve(Queue& queue, int variant, Batch<T> A, Pivoting<T> pivoting, Batch<T> B) {
  launch(queue, variant, A, 0, pivoting, B);
}

#define TEPHRA_INSTANTIATE(T)                                            \
  template void factor_panel(Queue&, int, Batch<T>, Index, Pivoting<T>); \
  template void factor_and_solve(Queue&, int, Batch<T>, Pivoting<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
