#include "magmablas/svd/columns.hpp"

#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/common/rank.hpp"
#include "magmablas/simt/atomic.hpp"
#include "magmablas/svd/factors.hpp"
#include "magmablas/svd/for_each_column.hpp"
#include "magmablas/svd/magnitude.hpp"

namespace tephra::svd {
namespace {

/// Reads column j of op(A).
template <Scalar T>
TEPHRA_DEVICE auto column_of(Op op, const Batch<T>& batch, Index b, Index j) {
  const Matrix<T> A = simt::resolve(batch, b);
  const T* const first = op == Op::none ? &A(0, j) : &A(j, 0);
  const Index step = op == Op::none ? 1 : A.ld;
  return [=](Index i) { return op == Op::none ? first[i * step] : conj(first[i * step]); };
}

template <Scalar T>
struct Measure {
  Op op;
  Batch<T> A;
  Index n;
  int* sizes;

  TEPHRA_DEVICE void operator()(const Share& share) const {
    int most = 0;
    share.for_each_row(column_of(op, A, share.b, share.j),
                       [&](Index, T a) { most = greater(most, magnitude(a)); });
    simt::atomic_raise(sizes[share.b * n + share.j], most);
  }
};

template <std::floating_point R>
struct OrderColumns {
  Arrangement<R> how;
  int n;
  Info* info;

  TEPHRA_DEVICE void operator()(Index column) const {
    const Index b = column / n;
    const int j = static_cast<int>(column - b * n);
    const int* const sizes = how.sizes + b * n;
    how.order[b * n + rank_of<Sort::descending>(sizes, n, j)] = j;
    if (j == 0) {
      Span span;
      for (int k = 0; k < n; ++k) {
        span.add(sizes[k]);
      }
      how.scalings[b] = span.scaling<R>();
      info[b] = how.scalings[b].finite ? 0 : not_finite;
    }
  }
};

template <Scalar T>
struct Gather {
  Op op;
  Batch<T> A;
  Batch<T> G;
  Batch<T> copy;
  Arrangement<Real<T>> how;

  TEPHRA_DEVICE void operator()(const Share& share) const {
    const Scaling<Real<T>> scaling = how.scalings[share.b];
    const Index start = share.b * G.stride + share.j * G.ld;
    share.for_each_row(column_of(op, A, share.b, how.order[share.b * G.cols + share.j]),
                       [&](Index i, T a) {
                         G.base[start + i] = scaled(a, scaling);
                         copy.base[start + i] = scaled(a, scaling);
                       });
  }
};

template <Scalar T>
struct Scatter {
  Batch<T> W;
  const int* order;
  Batch<T> V;

  TEPHRA_DEVICE void operator()(const Share& share) const {
    const int* const places = order + share.b * W.rows;
    T* const to = &simt::resolve(V, share.b)(0, share.j);
    share.for_each_row(column_of(Op::none, W, share.b, share.j),
                       [=](Index i, T w) { to[places[i]] = w; });
  }
};

template <Scalar T>
struct NoteSign {
  Batch<T> R;
  bool* negative;

  TEPHRA_DEVICE void operator()(Index column) const {
    const Index b = column / R.cols;
    const Index j = column - b * R.cols;
    negative[column] = real(R.uniform(b)(j, j)) < 0;
  }
};

template <Scalar T>
struct ApplySign {
  const bool* negative;
  Batch<T> Q;

  TEPHRA_DEVICE void operator()(const Share& share) const {
    if (negative[share.b * Q.cols + share.j]) {
      T* const column = &simt::resolve(Q, share.b)(0, share.j);
      share.for_each_row([=](Index i) { return column[i]; }, [=](Index i, T q) { column[i] = -q; });
    }
  }
};

}  // namespace

template <Scalar T>
void arrange(Queue& queue, Op op, Batch<T> A, Batch<T> G, Batch<T> copy, Arrangement<Real<T>> how,
             Info* info) {
  clear_info(queue, how.sizes, G.count * G.cols);
  for_each_column(queue, G, Measure<T>{op, A, G.cols, how.sizes});
  for_each(queue, G.count * G.cols, OrderColumns<Real<T>>{how, static_cast<int>(G.cols), info});
  for_each_column(queue, G, Gather<T>{op, A, G, copy, how});
}

template <Scalar T>
void restore_rows(Queue& queue, Batch<T> W, const int* order, Batch<T> V) {
  for_each_column(queue, W, Scatter<T>{W, order, V});
}

template <Scalar T>
void note_signs(Queue& queue, Batch<T> R, bool* negative) {
  for_each(queue, R.count * R.cols, NoteSign<T>{R, negative});
}

template <Scalar T>
void apply_signs(Queue& queue, const bool* negative, Batch<T> Q) {
  for_each_column(queue, Q, ApplySign<T>{negative, Q});
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define TEPHRA_INSTANTIATE(T)                                                                   \
  template void arrange(Queue&, Op, Batch<T>, Batch<T>, Batch<T>, Arrangement<Real<T>>, Info*); \
  template void restore_rows(Queue&, Batch<T>, const int*, Batch<T>);                           \
  template void note_signs(Queue&, Batch<T>, bool*);                                            \
  template void apply_signs(Queue&, const bool*, Batch<T>);
// NOLINTEND(bugprone-macro-parentheses)
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::svd
