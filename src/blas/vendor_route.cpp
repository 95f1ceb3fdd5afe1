// Large products in double complex, on cuBLAS.
#include <optional>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"
#include "control/runtime/maker.hpp"
#include "control/runtime/workspace.hpp"
#include "control/vendor/device_blas_batched.hpp"
#include "magmablas/blas/screen.hpp"
#include "src/blas/drivers.hpp"
#include "src/common/workspace_limit.hpp"

namespace tephra::blas {

bool multiply_by_vendor(Queue& queue, Product<Complex<double>> product) {
  using Z = Complex<double>;
  Batch<Z>& C = product.C;
  const auto lay_out = [count = C.count, spare = C.ld * C.cols](Arena& arena) {
    return Screen{arena.take<Z*>(count), arena.take<Z*>(count), arena.take<Z*>(count),
                  arena.take<Z>(spare), arena.take<Info>(count)};
  };
  Arena counting;
  lay_out(counting);
  if (is_amd(queue.limits()) || counting.bytes() > workspace_limit<Z>(C.rows, C.cols, C.count)) {
    return false;
  }
  std::optional<Scratch> memory;
  try {
    vendor::prepare_blas(queue);
    memory.emplace(queue, counting.bytes());
  } catch (const Error&) {
    return false;
  }

  Arena arena(memory->data());
  const Screen screen = lay_out(arena);
  backend().fill(screen.spare, 0, C.ld * C.cols * sizeof(Z), queue.stream());
  screen_alignment(queue, product, screen);
  const auto like = [](const Batch<Z>& batch, Z** pointers) {
    return Batch<Z>::from_pointers(pointers, batch.rows, batch.cols, batch.ld, batch.count);
  };
  vendor::gemm(queue, product.op_a, product.op_b, product.alpha, like(product.A, screen.A),
               like(product.B, screen.B), product.beta, like(C, screen.C));
  C.cols_of = screen.widths;
  multiply(queue, product);
  return true;
}

}  // namespace tephra::blas
