#include "testing/unit/eigen/sample.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <utility>

#include "src/api/on_queue.hpp"
#include "src/eigen/syevd.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/heevd_check.hpp"
#include "testing/frame/operand.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::test::eigen {
namespace {

using testing::OwnedMatrix;
using testing::Value;
namespace heevd = testing::heevd;

constexpr Info garbage = -77;
constexpr char nan_byte = -1;

template <Scalar T>
magma_int_t call(const Recipe& recipe, void** a_array, void** w_array, Info* info, Info count,
                 magma_queue_t queue) {
  auto** const W = reinterpret_cast<Real<T>**>(w_array);
  const Info n = recipe.n;
  const Info ld = greater<Info>(n + recipe.padding, 1);
  if (recipe.plan) {
    const auto A = Batch<T>::from_pointers(reinterpret_cast<T**>(a_array), n, n, ld, count);
    tephra::eigen::syevd<T>(
        *queue,
        {recipe.vectors, recipe.uplo, A, Batch<Real<T>>::from_pointers(W, n, 1, n, count), info},
        &*recipe.plan);
    return 0;
  }
  return testing::pick<T>(magma_ssyevd_batched, magma_dsyevd_batched, magma_cheevd_batched,
                          magma_zheevd_batched)(
      recipe.vectors ? MagmaVec : MagmaNoVec, recipe.uplo == Uplo::lower ? MagmaLower : MagmaUpper,
      n, reinterpret_cast<testing::CScalar<T>**>(a_array), ld, W, info, count, queue);
}

/// The number of elements that are NaN or infinite.
Index count_not_finite(AnyMatrix A) {
  Index count = 0;
  for (Index k = 0; k < Index{A.rows} * A.cols; ++k) {
    const Value a = A(k % A.rows, k / A.rows);
    count += std::isfinite(a.re) && std::isfinite(a.im) ? 0 : 1;
  }
  return count;
}

/// LAPACK can be exact by luck, so an error of `least` always passes.
std::string compare(const char* what, double ours, double lapacks, double least) {
  return ours <= greater(10 * lapacks, least)
             ? ""
             : std::string(what) + " is " + std::to_string(ours / least) +
                   " of the least bound, and " + std::to_string(ours / lapacks) + " of LAPACK's; ";
}

}  // namespace

Formula generated(const char* name, Type type, Info n, unsigned seed) {
  const auto A = std::make_shared<OwnedMatrix>(type, n, n);
  TYPED(testing::generate<T>(*A, testing::parse_recipe(name), seed));
  return [A](Index i, Index j) { return (*A)(i, j); };
}

Formula ones_with_corners(Index n) {
  return [n](Index i, Index j) { return Value(i == 0 ? 1e-5 : j == n - 1 ? 1e5 : 1); };
}

Sample::Sample(Recipe recipe)
    : recipe_(std::move(recipe)),
      count_(static_cast<Info>(recipe_.matrices.size()) * recipe_.copies),
      slot_((Index{recipe_.n} * (recipe_.n + recipe_.padding + 1) + 2) * size_of(recipe_.type)),
      memory_(count_ * slot_),
      a_array_(count_, recipe_.arrays),
      w_array_(count_, recipe_.arrays),
      info_(count_, recipe_.arrays) {
  std::vector<void*> matrices(count_);
  std::vector<void*> values(count_);
  for (Index b = 0; b < count_; ++b) {
    matrices[b] = a_in(memory_.data(), b).data.pointer;
    values[b] = w_in(memory_.data(), b).data.pointer;
  }
  a_array_.upload(matrices);
  w_array_.upload(values);
  refill(recipe_.matrices);
}

AnyMatrix Sample::a_in(const void* memory, Index b) const {
  const testing::Address slot{const_cast<char*>(static_cast<const char*>(memory)) + b * slot_};
  return {recipe_.type, slot.after(1, real_of(recipe_.type)), recipe_.n, recipe_.n,
          recipe_.n + recipe_.padding};
}

AnyMatrix Sample::w_in(const void* memory, Index b) const {
  return {real_of(recipe_.type), a_in(memory, b).column(recipe_.n), recipe_.n, 1, recipe_.n};
}

void Sample::refill(const std::vector<Formula>& matrices) {
  before_.assign(memory_.size(), nan_byte);
  for (Index b = 0; b < std::ssize(matrices); ++b) {
    const AnyMatrix A = a_in(before_.data(), b);
    for (Index j = 0; j < A.rows; ++j) {
      A.set(j, j, {matrices[b](j, j).re, testing::not_a_number});
      for (Index i = j + 1; i < A.rows; ++i) {
        const Value a = matrices[b](i, j);
        recipe_.uplo == Uplo::lower ? A.set(i, j, a) : A.set(j, i, conj(a));
      }
    }
  }
  const Index period = std::ssize(matrices) * slot_;
  for (Index copy = 1; copy < recipe_.copies; ++copy) {
    std::memcpy(&before_[copy * period], before_.data(), period);
  }
  memory_.upload(before_);
  info_.upload(std::vector<Info>(count_, garbage));
}

magma_int_t Sample::solve(magma_queue_t queue) const {
  const Type type = recipe_.type;
  return TYPED(call<T>(recipe_, a_array_.data(), w_array_.data(), info_.data(), count_, queue));
}

std::string Sample::fault() const {
  const Bytes after = memory_.download();
  const std::vector<Info> info = info_.download();
  const Index distinct = count_ / recipe_.copies;
  for (Index b = 0; b < distinct; ++b) {
    if (const std::string fault = fault_of(after, b, info[b]); !fault.empty()) {
      return "matrix " + std::to_string(b) + ": " + fault;
    }
  }
  if (!std::equal(after.begin() + distinct * slot_, after.end(), after.begin()) ||
      !std::equal(info.begin() + distinct, info.end(), info.begin())) {
    return "copies of a matrix differ";
  }
  return strayed(after) ? "a write outside the results" : "";
}

std::string Sample::fault_of(const Bytes& after, Index b, Info info) const {
  const Index n = recipe_.n;
  const OwnedMatrix A = hermitian(recipe_.uplo, a_in(before_.data(), b));
  const AnyMatrix Z = a_in(after.data(), b);
  const AnyMatrix W = w_in(after.data(), b);
  if (count_not_finite(A) > 0) {
    const bool all_lost =
        count_not_finite(W) == n && (!recipe_.vectors || count_not_finite(Z) == n * n);
    return info == 1 && all_lost ? "" : "input that is not finite went unreported";
  }
  if (info != 0) {
    return "info is " + std::to_string(info);
  }

  const OwnedMatrix their_z{AnyMatrix(A)};
  const OwnedMatrix their_w(W.type, W.rows, 1);
  heevd::by_lapack(true, Uplo::lower, their_z, their_w);
  const double least = 4 * epsilon_of(recipe_.type);
  const double their_residual = heevd::residual(Uplo::lower, A, their_w, their_z);
  std::string fault =
      compare("the error of W", heevd::spectrum_error(Uplo::lower, A, W), their_residual, least);
  if (recipe_.vectors) {
    fault += compare("the residual", heevd::residual(Uplo::lower, A, W, Z), their_residual, least);
    fault += compare("the loss of orthogonality", orthogonality(Z), orthogonality(their_z),
                     least * std::sqrt(n));
  }
  return fault;
}

bool Sample::strayed(Bytes after) const {
  const auto restore = [&](AnyMatrix result) {
    for (Index j = 0; j < result.cols; ++j) {
      char* const column = static_cast<char*>(result.column(j).pointer);
      std::memcpy(column, before_.data() + (column - after.data()),
                  result.rows * size_of(result.type));
    }
  };
  for (Index b = 0; b < count_; ++b) {
    restore(w_in(after.data(), b));
    if (recipe_.vectors) {
      restore(a_in(after.data(), b));
    }
  }
  return after != before_;
}

bool Sample::untouched() const {
  return memory_.download() == before_ && info_.download() == std::vector<Info>(count_, garbage);
}

OwnedMatrix Sample::eigenvalues(Index b) const {
  return OwnedMatrix(w_in(memory_.download().data(), b));
}

OwnedMatrix Sample::eigenvectors(Index b) const {
  return OwnedMatrix(a_in(memory_.download().data(), b));
}

}  // namespace tephra::test::eigen
