#include "magmablas/auxiliary/pointers.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra {
namespace {

/// array[i] = first + i * stride.
template <class Entry>
struct Progression {
  Entry* array;
  Entry first;
  Index stride;

  TEPHRA_HOST_DEVICE void operator()(Index i) const {
    array[i] = static_cast<Entry>(first + i * stride);
  }

  void write(Queue& queue, Index count) const {
    if (queue.runs_kernels()) {
      for_each(queue, count, *this);
      return;
    }
    for (Index i = 0; i < count; ++i) {
      (*this)(i);
    }
  }
};

}  // namespace

template <class T>
void set_pointers(Queue& queue, T** array, T* first, Index stride, Index count) {
  Progression<T*>{array, first, stride}.write(queue, count);
}

void clear_info(Queue& queue, Info* info, Index count) {
  Progression<Info>{info, 0, 0}.write(queue, count);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type.
#define TEPHRA_INSTANTIATE(T) template void set_pointers(Queue&, T**, T*, Index, Index);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)
TEPHRA_INSTANTIATE(Info)

}  // namespace tephra
