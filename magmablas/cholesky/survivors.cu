#include "magmablas/cholesky/survivors.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra::cholesky {
namespace {

struct SizeSurvivor {
  const Info* info;
  Info size;
  Info* sizes;

  TEPHRA_HOST_DEVICE void operator()(Index b) const { sizes[b] = info[b] == 0 ? size : 0; }
};

}  // namespace

void size_survivors(Queue& queue, const Info* info, Info size, Info* sizes, Index count) {
  for_each_anywhere(queue, count, SizeSurvivor{info, size, sizes});
}

}  // namespace tephra::cholesky
