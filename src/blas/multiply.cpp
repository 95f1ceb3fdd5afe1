#include <algorithm>
#include <bit>
#include <cstdint>

#include "control/tuning/blas_table.hpp"
#include "src/blas/drivers.hpp"
#include "src/blas/host.hpp"

namespace tephra::blas {
namespace {

using tuning::blas_table;

template <Scalar T>
DirectShape direct_shape(const DeviceLimits& device, const Product<T>& product) {
  const bool transposed = product.rows() <= direct_width && product.cols() > direct_width;
  const Index rows = transposed ? product.cols() : product.rows();
  const Index cols = transposed ? product.rows() : product.cols();
  const Index k = product.terms(product.depth());

  // Where the terms of a sum are neighbours in memory, lanes must share it to read whole sectors.
  // Elsewhere splitting takes the place of neighbouring rows, of which 16 should remain.
  const bool deep = transposed ? product.op_b == Op::none : product.op_a != Op::none;
  const Index least = deep ? 32 : 1;
  const Index most = direct_threads / (deep ? 1 : lesser<Index>(rows, 16));
  const Index runs = product.C.count * rows * ceil_div<Index>(cols, direct_width);
  const Index to_fill = ceil_div(device.multiprocessors * blas_table.threads_to_fill, runs);
  const Index splits = lesser(std::clamp(to_fill, least, most), greater<Index>(k / 8, 1));
  return {static_cast<int>(std::bit_floor(static_cast<std::uint64_t>(splits))), transposed};
}

/// Large tiles fetch less. Small ones waste less at the edges, and spread further.
template <Scalar T>
int cheapest_tiling(const DeviceLimits& device, const Product<T>& product) {
  const auto cost = [&](const Tiling& tiling) {
    const Index down = ceil_div<Index>(product.rows(), tiling.height());
    const Index across = ceil_div<Index>(product.cols(), tiling.width());
    const Index tiles =
        product.uplo == Uplo::full ? down * across : (down * across + greater(down, across)) / 2;
    const double blocks =
        greater(static_cast<double>(tiles) * static_cast<double>(product.C.count),
                static_cast<double>(device.multiprocessors * blas_table.tiles_to_fill));
    return blocks * static_cast<double>(Index{tiling.height()} * tiling.width() +
                                        blas_table.edge_cost * (tiling.height() + tiling.width()));
  };
  return static_cast<int>(std::ranges::min_element(tilings<T>, {}, cost) - tilings<T>.begin());
}

}  // namespace

template <Scalar T>
void multiply(Queue& queue, Product<T> product) {
  const Index m = product.rows();
  const Index n = product.cols();
  if (m <= 0 || n <= 0 || product.C.count <= 0 || product.is_idle(product.depth())) {
    return;
  }
  if (product.terms(product.depth()) == 0) {
    // The factors' pointers may be null, and only their sizes matter.
    product.A.pointers = product.B.pointers = nullptr;
  }
  if (!queue.runs_kernels()) {
    multiply_on_host(product);
  } else if (lesser(m, n) <= direct_width || greater(m, n) <= blas_table.direct_order) {
    multiply_direct(queue, direct_shape(queue.limits(), product), product);
  } else {
    multiply_tiled(queue, cheapest_tiling(queue.limits(), product), product);
  }
}

#define TEPHRA_INSTANTIATE(T) template void multiply(Queue&, Product<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
