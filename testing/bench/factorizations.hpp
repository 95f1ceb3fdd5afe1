// A batched factorization of random matrices: our call, the vendor's, and the checks.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "testing/bench/random_batch.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing {

enum class Routine : char { geqrf, getrf, potrf };

inline constexpr std::array routines{Routine::geqrf, Routine::getrf, Routine::potrf};

std::string name_of(Routine routine);

class Factorizations {
 public:
  /// `uplo` is for potrf.
  Factorizations(const Library& library, Routine routine, Type element, Uplo uplo = Uplo::lower);

  /// As a RandomBatch's.
  void reshape(BatchLayout layout);
  void mix(const std::vector<Info>& orders);

  /// Enqueues the batched routine, or where the orders vary the vbatched one.
  void factor() const;
  /// Enqueues vbatched_max_nocheck, which geqrf does not have.
  void factor_unchecked() const;

  /// The vendor's ways to factor a batch of fixed size.
  [[nodiscard]] vendor::Rivals rivals() const;

  /// The median time of `run` from idle device to idle device, on fresh input to which `prepare`
  /// has been done.
  [[nodiscard]] double ms(
      const std::function<void()>& run, const std::function<void()>& prepare = [] {}) const;

  /// That of factor(), after which it verifies.
  [[nodiscard]] double verified_ms() const;

  /// Throws unless the first, middle and last matrix have been factored as well as LAPACK would.
  void verify() const;

  /// Throws unless the factors of matrix b, times one vector, give what the matrix does. That takes
  /// only m n operations, for square matrices in a real type.
  void probe(Index b) const;

  [[nodiscard]] double flops() const;

  // On the device.
  [[nodiscard]] const RandomBatch& A() const { return A_; }
  [[nodiscard]] Addresses taus() const { return {extra_pointers_.as<void>()}; }
  [[nodiscard]] Info** pivots() const { return extra_pointers_.as<Info*>(); }
  [[nodiscard]] Info* info() const { return info_.as<Info>(); }

  /// The pivots of all matrices, after getrf.
  [[nodiscard]] std::vector<Info> all_pivots() const;

  const Type type;

 private:
  void make_room();
  [[nodiscard]] Info steps() const;
  [[nodiscard]] Type extra_type() const;
  [[nodiscard]] Address extra(Index b) const;
  [[nodiscard]] OwnedMatrix download_extra(Index b) const;
  [[nodiscard]] bool is_right(Index b) const;
  void require_right(bool right, Index b) const;

  const Library& library_;
  Routine routine_;
  Uplo uplo_;
  RandomBatch A_;
  Room extras_;  ///< The taus or the pivots.
  Room extra_pointers_;
  Room info_;
};

}  // namespace tephra::testing
