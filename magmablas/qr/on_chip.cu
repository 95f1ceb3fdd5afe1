#include "magmablas/qr/on_chip.hpp"

#include "magmablas/qr/on_chip_kernel.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {

template <Scalar T>
void geqrf_on_chip(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info) {
  simt::with_variant<on_chip_layouts<T>.size()>(variant, [&](auto index) {
    OnChipKernel<T, on_chip_layouts<T>[decltype(index)::value]>::launch(queue, A, tau, info);
  });
}

template void geqrf_on_chip(Queue&, int, Batch<TEPHRA_SCALAR>, Batch<TEPHRA_SCALAR>, Info*);

}  // namespace tephra::qr
