#include "magmablas/ldl/ldl.hpp"

#include "magmablas/auxiliary/for_each.hpp"
#include "magmablas/ldl/nopiv_kernels.hpp"
#include "magmablas/ldl/panel_kernel.hpp"
#include "magmablas/ldl/solve_kernels.hpp"

namespace tephra::ldl {

template <Scalar T>
void factor_panel(Queue& queue, const Factorization<T>& work, Index end) {
  const auto view = [&](Matrix<T> M) { return as_lower(work.uplo, M); };
  const simt::Grid grid = Crew::grid(queue, work.A.rows - end + work.L.cols);
  simt::launch(queue, grid,
               PanelKernel<T>{work.uplo, view(work.A), view(work.candidates), view(work.L),
                              view(work.W), work.ipiv, work.progress, end, grid.cluster});
}

template <Scalar T>
void factor_block(Queue& queue, Uplo uplo, Matrix<T> A, Index offset, Info* info) {
  const BlockKernel<T> kernel{Strided<T>::of(A).transposed(uplo == Uplo::upper), offset, info};
  if (queue.runs_kernels()) {
    const Index threads = lesser<Index>(A.rows * simt::warp_size, kernel.max_threads);
    simt::launch(queue, {1, static_cast<int>(threads)}, kernel);
  } else {
    kernel.run_on_host();
  }
}

template <Scalar T>
void split_panel(Queue& queue, Uplo uplo, Matrix<T> block, Matrix<T> panel, Matrix<T> W) {
  for_each_anywhere(queue, panel.rows * panel.cols, SplitPanel<T>{uplo, block, panel, W});
}

void decode(Queue& queue, Uplo uplo, const Info* ipiv, Index n, Step* steps) {
  for_each_anywhere(queue, n, Decode{uplo, ipiv, n, steps});
}

template <Scalar T>
void gather_panel(Queue& queue, Factors<T> factors, Index first, Matrix<T> panel) {
  const auto [uplo, A, steps] = factors;
  for_each(queue, panel.rows * ceil_div(panel.cols, GatherPanel<T>::run_length),
           GatherPanel<T>{as_lower(uplo, A), steps, first, as_lower(uplo, panel)});
}

template <Scalar T>
void interchange(Queue& queue, Factors<T> factors, Blocks::Block columns, bool undo, Matrix<T> B) {
  for_each(
      queue, B.cols,
      Interchange<T>{factors.steps + columns.first, columns.size, undo, as_lower(factors.uplo, B)});
}

template <Scalar T>
void divide_by_d(Queue& queue, Factors<T> factors, Matrix<T> B) {
  const auto [uplo, A, steps] = factors;
  for_each_anywhere(queue, B.rows * B.cols,
                    DivideByD<T>{{as_lower(uplo, A), steps}, as_lower(uplo, B)});
}

template <Scalar T>
void count_signs(Queue& queue, Factors<T> factors, int* counts) {
  const auto [uplo, A, steps] = factors;
  for_each_anywhere(queue, A.rows, CountSigns<T>{{as_lower(uplo, A), steps}, counts});
}

#define TEPHRA_INSTANTIATE(T)                                                    \
  template void factor_panel(Queue&, const Factorization<T>&, Index);            \
  template void factor_block(Queue&, Uplo, Matrix<T>, Index, Info*);             \
  template void split_panel(Queue&, Uplo, Matrix<T>, Matrix<T>, Matrix<T>);      \
  template void gather_panel(Queue&, Factors<T>, Index, Matrix<T>);              \
  template void interchange(Queue&, Factors<T>, Blocks::Block, bool, Matrix<T>); \
  template void divide_by_d(Queue&, Factors<T>, Matrix<T>);                      \
  template void count_signs(Queue&, Factors<T>, int*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::ldl
