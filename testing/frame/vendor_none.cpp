// A build without CUDA has no vendor: no GPU to wait for, and no routines.
#include "testing/frame/vendor.hpp"

namespace tephra::testing::vendor {

void wait_for_gpu() {}

template <Scalar T>
std::vector<Routine> geqrf(const Operand<T>& /*A*/, const Operand<T>& /*tau*/,
                           magma_queue_t /*queue*/) {
  return {};
}

template <Scalar T>
std::vector<Routine> ungqr(const Operand<T>& /*A*/, const Operand<T>& /*tau*/) {
  return {};
}

template <Scalar T>
std::vector<Routine> unmqr(Side /*side*/, Op /*op*/, const Operand<T>& /*V*/,
                           const Operand<T>& /*tau*/, const Operand<T>& /*C*/) {
  return {};
}

template <Scalar T>
std::vector<Routine> gels(Op /*op*/, const Operand<T>& /*A*/, const Operand<T>& /*B*/,
                          magma_queue_t /*queue*/) {
  return {};
}

#define INSTANTIATE(T)                                                                      \
  template std::vector<Routine> geqrf(const Operand<T>&, const Operand<T>&, magma_queue_t); \
  template std::vector<Routine> ungqr(const Operand<T>&, const Operand<T>&);                \
  template std::vector<Routine> unmqr(Side, Op, const Operand<T>&, const Operand<T>&,       \
                                      const Operand<T>&);                                   \
  template std::vector<Routine> gels(Op, const Operand<T>&, const Operand<T>&, magma_queue_t);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::vendor
