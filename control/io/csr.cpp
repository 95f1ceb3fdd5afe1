#include "control/io/csr.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tephra::io {
namespace {

template <Scalar T>
T mirror_image(T value, Symmetry symmetry) {
  if (symmetry == Symmetry::skew) {
    return -value;
  }
  return symmetry == Symmetry::hermitian ? conj(value) : value;
}

/// A stable counting sort by row.
template <Scalar T, class I>
void distribute(const Triplets<T, I>& triplets, Symmetry symmetry, Csr<T, I>& A) {
  const auto for_each_entry = [&](auto visit) {
    for (Index e = 0; e < std::ssize(triplets.values); ++e) {
      const Index i = triplets.rows[e];
      const Index j = triplets.columns[e];
      visit(i, j, triplets.values[e]);
      if (symmetry != Symmetry::general && i != j) {
        visit(j, i, mirror_image(triplets.values[e], symmetry));
      }
    }
  };

  // starts[i + 1] is row i's cursor: it begins at the row's start and comes to rest at its end.
  A.starts.assign(A.rows + 2, 0);
  for_each_entry([&](Index i, Index, T) { ++A.starts[i + 2]; });
  std::partial_sum(A.starts.begin(), A.starts.end(), A.starts.begin());
  A.columns.resize(A.starts.back());
  A.values.resize(A.starts.back());
  A.starts.pop_back();
  for_each_entry([&](Index i, Index j, T value) {
    const I place = A.starts[i + 1]++;
    A.columns[place] = static_cast<I>(j);
    A.values[place] = value;
  });
}

/// The permutation that sorts `columns` stably.
template <class I>
std::vector<I> ascending_order(const I* columns, Index size) {
  std::vector<I> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](I a, I b) { return std::pair(columns[a], a) < std::pair(columns[b], b); });
  return order;
}

template <class Element, class I>
void permute(Element* elements, const std::vector<I>& order) {
  const std::vector<Element> original(elements, elements + order.size());
  for (const I source : order) {
    *elements++ = original[source];
  }
}

template <Scalar T, class I>
void sort_rows(Csr<T, I>& A) {
  for (Index i = 0; i < A.rows; ++i) {
    I* const columns = A.columns.data() + A.starts[i];
    const Index size = A.starts[i + 1] - A.starts[i];
    if (std::is_sorted(columns, columns + size)) {
      continue;
    }
    const std::vector<I> order = ascending_order(columns, size);
    permute(columns, order);
    permute(A.values.data() + A.starts[i], order);
  }
}

template <Scalar T, class I>
void sum_duplicates(Csr<T, I>& A) {
  I kept = 0;
  I e = 0;
  for (Index i = 0; i < A.rows; ++i) {
    for (; e < A.starts[i + 1]; ++e) {
      if (kept > A.starts[i] && A.columns[kept - 1] == A.columns[e]) {
        A.values[kept - 1] += A.values[e];
      } else {
        A.columns[kept] = A.columns[e];
        A.values[kept++] = A.values[e];
      }
    }
    A.starts[i + 1] = kept;
  }
  A.columns.resize(kept);
  A.values.resize(kept);
}

}  // namespace

template <Scalar T, class I>
Csr<T, I> assemble(Index rows, Index cols, Triplets<T, I> triplets, Symmetry symmetry) {
  Csr<T, I> A{rows, cols, {}, {}, {}};
  distribute(triplets, symmetry, A);
  triplets = {};  // Sorting needs memory too.
  sort_rows(A);
  sum_duplicates(A);
  return A;
}

#define INSTANTIATE(T)                                                                       \
  template Csr<T, std::int32_t> assemble(Index, Index, Triplets<T, std::int32_t>, Symmetry); \
  template Csr<T, std::int64_t> assemble(Index, Index, Triplets<T, std::int64_t>, Symmetry);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::io
