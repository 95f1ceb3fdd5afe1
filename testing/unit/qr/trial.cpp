#include "testing/unit/qr/trial.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "src/qr/geqrf.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/unit/support/buffer.hpp"

namespace tephra::test {
namespace {

constexpr std::uint8_t poison = 0xff;  // In every byte, a NaN.
constexpr Index gap = 4;               // Elements between matrices. It keeps their alignment.
constexpr Index guard_bytes = 512;

template <Scalar T>
std::vector<T> poisoned(Index size) {
  std::vector<T> values(size);
  std::memset(static_cast<void*>(values.data()), poison, size * sizeof(T));
  return values;
}

template <class T>
bool is_poison(const T* first, Index size) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(first);
  return std::all_of(bytes, bytes + size * sizeof(T), [](auto byte) { return byte == poison; });
}

template <Scalar T>
double magnitude(T x) {
  return std::hypot(double{real(x)}, double{imag(x)});
}

/// A device copy of `count` arrays that lie `stride` apart, `shift` bytes off alignment. The
/// pointers are in reverse order of address, so that no kernel can get by on a stride.
template <Scalar T>
class Scattered {
 public:
  Scattered(const std::vector<T>& values, Index count, Index stride, Index shift)
      : count_(count),
        bytes_(stride * Index{sizeof(T)}),
        shift_(shift),
        memory_(shift + count * bytes_),
        pointers_(count) {
    std::vector<std::byte> image(memory_.size());
    std::vector<T*> addresses(count);
    for (Index b = 0; b < count; ++b) {
      std::memcpy(image.data() + place(b), values.data() + b * stride, bytes_);
      addresses[b] = reinterpret_cast<T*>(memory_.data() + place(b));
    }
    memory_.upload(image);
    pointers_.upload(addresses);
  }

  [[nodiscard]] T** pointers() const { return pointers_.data(); }

  [[nodiscard]] std::vector<T> download() const {
    const std::vector<std::byte> image = memory_.download();
    std::vector<T> values(count_ * bytes_ / sizeof(T));
    for (Index b = 0; b < count_; ++b) {
      std::memcpy(reinterpret_cast<std::byte*>(values.data()) + b * bytes_, image.data() + place(b),
                  bytes_);
    }
    return values;
  }

 private:
  [[nodiscard]] Index place(Index b) const { return shift_ + (count_ - 1 - b) * bytes_; }

  Index count_;
  Index bytes_;
  Index shift_;
  Buffer<std::byte> memory_;
  Buffer<T*> pointers_;
};

}  // namespace

template <Scalar T>
Trial<T>::Trial(Shape shape, const tuning::GeqrfTable* table, const Edit& edit)
    : shape_(shape),
      k_(lesser(shape.m, shape.n)),
      ld_(greater<Index>(1, shape.m + shape.padding)),
      stride_(ld_ * shape.n + gap),
      tau_stride_(k_ + 1),
      input_(poisoned<T>(stride_ * shape.count)) {
  for (Index b = 0; b < shape.count; ++b) {
    const HostMatrix<T> A{input_.data() + b * stride_, shape.m, shape.n, ld_};
    testing::generate(A, testing::MatrixKind::rands, b + 1000 * shape.n + shape.m);
    if (edit) {
      edit(b, A);
    }
  }
  factor(table);
  expect_surroundings_untouched();
}

template <Scalar T>
void Trial<T>::factor(const tuning::GeqrfTable* table) {
  const auto [m, n, count, padding, shift] = shape_;
  Queue queue(backend().current_device());
  const Scattered<T> A(input_, count, stride_, shift * sizeof(Real<T>));
  const Scattered<T> tau(poisoned<T>(tau_stride_ * count), count, tau_stride_,
                         shift * sizeof(Real<T>));
  const Buffer<Info> info(std::vector<Info>(count + 1, -77));
  const auto bytes =
      static_cast<Index>(qr::geqrf_workspace<T>(qr::limits_of(queue), m, n, count, table));
  const Buffer<std::uint8_t> work(std::vector<std::uint8_t>(shift + bytes + guard_bytes, poison));

  qr::geqrf(queue, Batch<T>::from_pointers(A.pointers(), m, n, ld_, count),
            Batch<T>::from_pointers(tau.pointers(), k_, 1, k_, count), info.data(),
            work.data() + shift, table);
  queue.sync();

  factors_ = A.download();
  tau_ = tau.download();
  std::vector<Info> zeros(count, 0);
  zeros.push_back(-77);
  EXPECT_TRUE(info.download() == zeros) << "info is wrong for " << shape_;
  EXPECT_TRUE(is_poison(work.download().data() + shift + bytes, guard_bytes))
      << "the workspace overran for " << shape_;
}

template <Scalar T>
void Trial<T>::expect_surroundings_untouched() const {
  bool untouched = true;
  for (Index b = 0; b < shape_.count; ++b) {
    const HostMatrix<const T> A = factors(b);
    for (Index j = 0; j < A.cols; ++j) {
      untouched &= is_poison(&A(A.rows, j), A.ld - A.rows);
    }
    untouched &= is_poison(&A(0, A.cols), gap) && is_poison(tau(b) + k_, 1);
  }
  EXPECT_TRUE(untouched) << "padding was written for " << shape_;
}

template <Scalar T>
auto Trial<T>::lapack(Index b) const -> Reference {
  Reference result{{input(b).data, input(b).data + stride_}, std::vector<T>(k_)};
  testing::lapack::geqrf<T>({result.factors.data(), shape_.m, shape_.n, ld_}, result.tau.data());
  return result;
}

template <Scalar T>
void Trial<T>::expect_accurate(Index b, double slack) const {
  constexpr double eps = std::numeric_limits<Real<T>>::epsilon();
  const Reference reference = lapack(b);
  const auto theirs =
      testing::qr_errors(input(b), view(reference.factors, 0), reference.tau.data());
  const auto ours = testing::qr_errors(input(b), factors(b), tau(b));
  // On a tiny matrix LAPACK's own error can be zero by luck.
  EXPECT_LE(ours.residual, 4 * theirs.residual + slack * eps) << "matrix " << b << " in " << shape_;
  EXPECT_LE(ours.orthogonality, 4 * theirs.orthogonality + slack * eps * std::sqrt(k_ + 1))
      << "matrix " << b << " in " << shape_;
}

template <Scalar T>
void Trial<T>::expect_same_as_lapack(Index b) const {
  // Far above rounding times any condition number met here, and far below a wrong convention.
  const double tolerance = sizeof(Real<T>) == 4 ? 2e-2 : 1e-9;
  const Reference reference = lapack(b);
  const HostMatrix<const T> theirs = view(reference.factors, 0);
  Index wrong = 0;
  const auto compare = [&](T x, T y, double unit) {
    wrong += magnitude(x - y) <= tolerance * unit ? 0 : 1;
  };
  for (Index j = 0; j < shape_.n; ++j) {
    double size = 0;
    for (Index i = 0; i <= j && i < shape_.m; ++i) {
      size = std::max(size, magnitude(theirs(i, j)));
    }
    for (Index i = 0; i < shape_.m; ++i) {
      compare(factors(b)(i, j), theirs(i, j), i <= j ? size : 1);
    }
    if (j < k_) {
      compare(tau(b)[j], reference.tau[j], 1);
    }
  }
  EXPECT_EQ(wrong, 0) << "elements differ from LAPACK's: matrix " << b << " in " << shape_;
}

template <Scalar T>
void Trial<T>::expect_right() const {
  for (Index b = 0; b < shape_.count && !::testing::Test::HasFailure(); ++b) {
    expect_accurate(b);
    // In a large matrix, some pivot is small enough for rounding in single to decide its sign.
    if (sizeof(Real<T>) == 8 || k_ <= 64) {
      expect_same_as_lapack(b);
    }
  }
}

template <Scalar T>
bool Trial<T>::same_bits(Index b, const Trial& other, Index other_b) const {
  const auto same = [](const void* x, const void* y, Index size) {
    return std::memcmp(x, y, size * sizeof(T)) == 0;
  };
  return same(factors(b).data, other.factors(other_b).data, stride_) &&
         same(tau(b), other.tau(other_b), k_);
}

#define TEPHRA_INSTANTIATE(T) template class Trial<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::test
