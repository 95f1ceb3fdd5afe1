#include "magmablas/qr/trade.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra::qr {
namespace {

template <Scalar T>
struct Trade {
  Batch<T> row;
  Batch<T> column;

  TEPHRA_HOST_DEVICE void operator()(Index e) const {
    T& in_row = row.uniform(e / row.cols)(0, e % row.cols);
    T& in_column = column.uniform(e / row.cols)(e % row.cols, 0);
    const T held = in_row;
    in_row = conj(in_column);
    in_column = conj(held);
  }
};

}  // namespace

template <Scalar T>
void trade(Queue& queue, Batch<T> row, Batch<T> column) {
  for_each_anywhere(queue, row.count * row.cols, Trade<T>{row, column});
}

#define TEPHRA_INSTANTIATE(T) template void trade(Queue&, Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
