#include "magmablas/qr/tall.hpp"

#include "magmablas/qr/tall_kernel.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {

template <Scalar T>
void geqrf_tall(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info) {
  simt::with_variant<tall_layouts<T>.size()>(variant, [&](auto index) {
    TallKernel<T, tall_layouts<T>[decltype(index)::value]>::launch(queue, A, tau, info);
  });
}

template void geqrf_tall(Queue&, int, Batch<TEPHRA_SCALAR>, Batch<TEPHRA_SCALAR>, Info*);

}  // namespace tephra::qr
