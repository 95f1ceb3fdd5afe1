#include "testing/frame/lu_problem.hpp"

#include <algorithm>
#include <stdexcept>

#include "testing/frame/generate.hpp"

namespace tephra::testing {

PivotOperand::PivotOperand(Index length, Index count)
    : length_(length),
      count_(count),
      host_(length * count),
      device_(length * count * Index{sizeof(Info)}),
      pointers_(count * Index{sizeof(Info*)}) {
  std::vector<Info*> addresses(count);
  for (Index b = 0; b < count; ++b) {
    addresses[b] = device() + b * length;
  }
  pointers_.upload(static_cast<const void*>(addresses.data()), nullptr);
}

void PivotOperand::restore_on_device() {
  restore_on_host();
  device_.upload(host_.data(), nullptr);
}

void PivotOperand::restore_on_host() {
  std::ranges::fill(host_, -1);
}

std::string PivotOperand::save(const std::string& stem) const {
  HostBatch<double> numbers(BatchLayout::aligned(length_, 1, count_, 1));
  std::ranges::copy(host_, numbers.data());
  std::string path = stem + "_ipiv.npy";
  save_batch(path, numbers, Rank::vector);
  return path;
}

template <Scalar T>
Operand<T> right_hand_sides(const Operand<T>& A, Index nrhs) {
  if (A.rows() != A.cols()) {
    throw std::invalid_argument("this routine takes square matrices");
  }
  HostBatch<T> B({A.rows(), nrhs, A.ld(), A.count()});
  for (Index b = 0; b < A.count(); ++b) {
    generate(B[b], MatrixKind::rands, b);
  }
  return {std::move(B), Rank::matrix, "_x", nullptr};
}

#define INSTANTIATE(T) template Operand<T> right_hand_sides(const Operand<T>&, Index);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
