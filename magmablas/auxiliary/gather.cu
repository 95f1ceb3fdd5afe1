#include "magmablas/auxiliary/gather.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra {
namespace {

template <class Entry>
struct Gather {
  const Entry* from;
  const Info* order;
  Entry* to;

  TEPHRA_HOST_DEVICE void operator()(Index i) const { to[i] = from[order[i]]; }
};

}  // namespace

template <class Entry>
void gather(Queue& queue, const Entry* from, const Info* order, Entry* to, Index count) {
  for_each_anywhere(queue, count, Gather<Entry>{from, order, to});
}

#define TEPHRA_INSTANTIATE(T) template void gather(Queue&, T* const*, const Info*, T**, Index);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)
template void gather(Queue&, const Info*, const Info*, Info*, Index);

}  // namespace tephra
