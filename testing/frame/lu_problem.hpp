// What the testers of the LU family share.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "testing/frame/lu_check.hpp"
#include "testing/frame/tester.hpp"
#include "testing/frame/vendor_lu.hpp"

namespace tephra::testing {

/// `length` pivots for each of `count` matrices, without gaps. They are -1 before each run.
class PivotOperand final : public AnyOperand {
 public:
  PivotOperand(Index length, Index count);

  [[nodiscard]] Info* device() const { return device_.as<Info>(); }
  [[nodiscard]] Info** pointers() const { return pointers_.as<Info*>(); }
  [[nodiscard]] Info* host(Index b) { return host_.data() + b * length_; }

  void restore_on_device() override;
  void restore_on_host() override;
  void fetch() override { device_.download(host_.data(), nullptr); }
  /// In double precision, which is exact.
  [[nodiscard]] std::string save(const std::string& stem) const override;

 private:
  Index length_;
  Index count_;
  std::vector<Info> host_;
  DeviceBuffer device_;
  DeviceBuffer pointers_;
};

/// Random right-hand sides for each A, with its leading dimension. Throws std::invalid_argument
/// unless A is square.
template <Scalar T>
Operand<T> right_hand_sides(const Operand<T>& A, Index nrhs);

/// The largest residual of lu_check.hpp that passes.
template <Scalar T>
double residual_bound(const Trial& trial) {
  return trial.tol() * std::numeric_limits<Real<T>>::epsilon();
}

}  // namespace tephra::testing
