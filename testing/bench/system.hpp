// One large linear system that stays on the device, and the routines that factor it.
#pragma once

#include <magma_v2.h>

#include <optional>
#include <vector>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing {

enum class Factorization : char { getrf, potrf, geqrf, geqp3, sytrf };

/// A x = b in a real type, where A is uniform in (-1, 1) and lda = m. For potrf and sytrf, A is its
/// lower triangle, and for potrf its diagonal makes it definite. Even a tall system has a solution.
class System {
 public:
  /// Has room for `capacity` elements, in at most `longest` rows and columns.
  System(Type element, magma_queue_t queue, Index capacity, Index longest);

  /// `home` is where factor() takes the matrix.
  void reshape(Factorization kind, Info m, Info n, Space home = Space::device);

  /// Brings back the matrix and the right-hand side, and waits.
  void restore();

  /// These return the routine's status.
  int factor();
  int solve_by_refinement(Info& iterations);

  /// cuSOLVER's factorization, of any kind but geqp3, and after getrf its solve if that is asked
  /// for.
  [[nodiscard]] vendor::Rival rival(bool solving) const;

  /// Brings the pivots and tau of a rival to where ours would be.
  void adopt_rival_factors();

  /// Finds x from the factors, which takes no more than m n operations.
  int solve();

  /// |b - A x| / (|A| |x|), with Frobenius norms. It ends the factors.
  double backward_error();

  const Type type;

 private:
  [[nodiscard]] static Address at(const DeviceBuffer& buffer) { return {buffer.as<void>()}; }
  [[nodiscard]] Info bytes() const { return static_cast<Info>(size_of(type)); }
  [[nodiscard]] Info elements() const { return m_ * n_; }
  void restore_matrix() const;
  /// y = alpha A x + beta y.
  void multiply(Value alpha, Address x, Value beta, Address y) const;
  int factor_on_host();
  void undo_column_pivots();

  magma_queue_t queue_;
  DeviceBuffer input_;
  DeviceBuffer matrix_;
  DeviceBuffer b_;
  DeviceBuffer x_;
  DeviceBuffer device_tau_;
  DeviceBuffer device_pivots_;
  std::optional<DeviceBuffer> refinement_work_;
  std::vector<Info> pivots_;
  std::vector<double> tau_;  ///< These three have room for either type.
  std::vector<double> work_;
  std::vector<double> host_matrix_;
  Factorization kind_{};
  Info m_ = 0;
  Info n_ = 0;
  Space home_ = Space::device;
};

}  // namespace tephra::testing
