#include "testing/unit/lu/systems.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "testing/frame/generate.hpp"
#include "testing/frame/lu_check.hpp"

namespace tephra::test::lu {
namespace {

/// Where each matrix starts, and the last ends, in real numbers.
std::vector<Index> lay_out(const std::vector<Size>& sizes, Index parts) {
  std::vector<Index> starts{1};
  for (const auto [m, n] : sizes) {
    starts.push_back(starts.back() + ((m + 1) * n + 3) * parts);
  }
  return starts;
}

}  // namespace

template <Scalar T>
Matrices<T>::Matrices(const std::vector<Size>& sizes, const Edit& edit)
    : sizes_(sizes),
      starts_(lay_out(sizes, is_complex<T> ? 2 : 1)),
      input_(starts_.back(), std::numeric_limits<Real<T>>::quiet_NaN()),
      device_(starts_.back()),
      pointers_(std::ssize(sizes)),
      dimensions_(3 * std::ssize(sizes)) {
  const Index count = std::ssize(sizes);
  std::vector<T*> pointers(count);
  std::vector<Info> dimensions(3 * count);
  Size most{0, 0};
  bool varies = false;
  for (Index b = 0; b < count; ++b) {
    const HostMatrix<T> A = view(input_.data(), b);
    testing::generate(A, testing::MatrixKind::rands, 1000 * A.cols + b);
    if (edit) {
      edit(b, A);
    }
    pointers[b] = view(device_.data(), b).data;
    dimensions[b] = narrow<Info>(A.rows);
    dimensions[count + b] = narrow<Info>(A.cols);
    dimensions[2 * count + b] = narrow<Info>(A.ld);
    most = {greater(most.m, A.rows), greater(most.n, A.cols)};
    varies = varies || A.rows != sizes[0].m || A.cols != sizes[0].n;
  }
  device_.upload(input_);
  pointers_.upload(pointers);
  dimensions_.upload(dimensions);
  const Info* const m = dimensions_.data();
  batch_ = varies ? Batch<T>::variable(pointers_.data(), m, m + count, m + 2 * count, most.m,
                                       most.n, count)
                  : Batch<T>::from_pointers(pointers_.data(), most.m, most.n, most.m + 1, count);
}

template <Scalar T>
void Matrices<T>::fetch() {
  result_ = device_.download();
  std::vector<Real<T>> expected = input_;
  for (Index b = 0; b < batch_.count; ++b) {
    for (Index j = 0; j < sizes_[b].n; ++j) {
      std::copy_n(&result(b)(0, j), sizes_[b].m, &view(expected.data(), b)(0, j));
    }
  }
  EXPECT_EQ(std::memcmp(expected.data(), result_.data(), device_.bytes()), 0)
      << "something outside the matrices has changed";
}

template <Scalar T>
void factor(Matrices<T>& A, Record& record, const tuning::GetrfTable& table, bool interchanges) {
  const TestQueue queue;
  tephra::lu::getrf(*queue, A.batch(), record.pivoting<T>(interchanges), table);
  A.fetch();
  record.fetch();
}

template <Scalar T>
void expect_factored(const Matrices<T>& A, const Record& record, Index b, bool interchanges) {
  const HostMatrix<const T> factors = A.result(b);
  SCOPED_TRACE(::testing::Message()
               << "matrix " << b << ", " << factors.rows << "x" << factors.cols);
  const Index k = lesser(factors.rows, factors.cols);
  const Info* const pivots = interchanges ? record.pivots(b) : nullptr;
  EXPECT_LE(testing::lu_residual(A.input(b), factors, pivots), (2 + std::sqrt(k) / 3) * epsilon<T>);
  if (interchanges) {
    EXPECT_LE(testing::largest_multiplier(factors), (is_complex<T> ? 2 : 1) * (1 + 4 * epsilon<T>));
    EXPECT_EQ(pivots[k], Record::garbage);
  }
}

template <Scalar T>
void make_dominant(Index /*b*/, HostMatrix<T> A) {
  for (Index j = 0; j < lesser(A.rows, A.cols); ++j) {
    A(j, j) += T(static_cast<Real<T>>(2 * lesser(A.rows, A.cols)));
  }
}

template <Scalar T>
bool same_bits(HostMatrix<const T> A, HostMatrix<const T> B) {
  bool same = true;
  for (Index j = 0; j < A.cols; ++j) {
    same = same && std::memcmp(&A(0, j), &B(0, j), A.rows * sizeof(T)) == 0;
  }
  return same;
}

#define INSTANTIATE(T)                                                           \
  template class Matrices<T>;                                                    \
  template void factor(Matrices<T>&, Record&, const tuning::GetrfTable&, bool);  \
  template void expect_factored(const Matrices<T>&, const Record&, Index, bool); \
  template void make_dominant(Index, HostMatrix<T>);                             \
  template bool same_bits(HostMatrix<const T>, HostMatrix<const T>);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::test::lu
