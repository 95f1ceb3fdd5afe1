#include "magmablas/blas/elementwise.hpp"

#include "magmablas/auxiliary/for_each.hpp"
#include "magmablas/blas/slices.hpp"

namespace tephra::blas {
namespace {

/// Runs are numbered down a band of `abreast` rows, then along it, then band by band.
template <class Work>
struct Runs {
  Work work;
  Index first_matrix;
  Index abreast;
  Index along;
  Index bands;

  TEPHRA_DEVICE void operator()(Index run) const {
    const Index column = run / abreast;
    const Index band = column / along;
    const Index matrix = bands == 1 ? band : band / bands;
    work(first_matrix + matrix, (band - matrix * bands) * abreast + run - column * abreast,
         (column - band * along) * run_length);
  }
};

}  // namespace

template <class Work>
void for_each_run(Queue& queue, const Work& work) {
  const Index abreast = work.rows_abreast();
  const Index along = ceil_div<Index>(work.to.cols, run_length);
  const Index bands = ceil_div(work.to.rows, abreast);
  const Index runs = abreast * along * bands;
  const Index blocks = ceil_div<Index>(runs, ForEachKernel<Runs<Work>>::max_threads);
  for (const auto [first, count] : slices(work.to.count, blocks)) {
    for_each(queue, count * runs, Runs<Work>{work, first, abreast, along, bands});
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define TEPHRA_INSTANTIATE(T)                               \
  template void for_each_run(Queue&, const Assignment<T>&); \
  template void for_each_run(Queue&, const Filling<T>&);
// NOLINTEND(bugprone-macro-parentheses)
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
