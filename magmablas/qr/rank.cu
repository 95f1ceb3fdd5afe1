#include "magmablas/qr/rank.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra::qr {
namespace {

template <Scalar T>
struct ScreenRank {
  Batch<T> triangles;
  Batch<T> right_sides;
  Info* info;
  Info* to_solve;

  TEPHRA_HOST_DEVICE void operator()(Index b) const {
    const Matrix<T> R = triangles.uniform(b);
    const Matrix<T> B = right_sides.uniform(b);
    Index first_zero = 0;
    for (Index j = R.cols; j > 0; --j) {
      first_zero = R(j - 1, j - 1) == T(0) ? j : first_zero;
    }
    to_solve[b] = first_zero == 0 ? static_cast<Info>(B.cols) : 0;

    bool all_zero = first_zero == 1;
    for (Index j = 0; all_zero && j < R.cols; ++j) {
      for (Index i = 0; i <= j; ++i) {
        all_zero &= R(i, j) == T(0);
      }
    }
    for (Index j = 0; all_zero && j < B.cols; ++j) {
      for (Index i = 0; i < B.rows; ++i) {
        B(i, j) = T(0);
      }
    }
    info[b] = all_zero ? 0 : static_cast<Info>(first_zero);
  }
};

}  // namespace

template <Scalar T>
void screen_rank(Queue& queue, Batch<T> R, Batch<T> B, Info* info, Info* to_solve) {
  for_each_anywhere(queue, R.count, ScreenRank<T>{R, B, info, to_solve});
}

#define TEPHRA_INSTANTIATE(T) template void screen_rank(Queue&, Batch<T>, Batch<T>, Info*, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
