// A batch of Hermitian systems in any precision, and the judgement of what a routine did to it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/backend.hpp"
#include "control/tuning/potrf_table.hpp"
#include "magma_v2.h"

namespace tephra::test::cholesky {

/// Puts `value` at (row, col) of one matrix's lower triangle. Off the diagonal it is NaN. On the
/// diagonal it clears its row and column, and so is the very pivot.
struct Plant {
  Index matrix;
  Index row;
  Index col;
  double value;
};

/// Padding, the other triangle and the imaginary parts of the diagonal hold NaN, and info garbage.
struct Recipe {
  Precision precision = Precision::d;
  Uplo uplo = Uplo::lower;
  std::vector<Info> orders;
  Info nrhs = 0;
  Info padding = 1;     ///< Rows.
  int exponent = 0;     ///< Of the power of two that scales the matrices.
  double cond = 100;    ///< 0 for matrices of ones, whose second pivot is zero.
  bool copies = false;  ///< Whether all are one problem, and so must get the same bits.
  std::vector<Plant> plants = {};
  Memory arrays = Memory::device;
};

/// The matrices start one real number into their allocation.
class Problem {
 public:
  static std::unique_ptr<Problem> make(const Recipe& recipe);

  Problem() = default;
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  /// Puts other numbers in the same memory.
  virtual void refill(unsigned seed) = 0;

  /// The entry points. Those of fixed size need equal orders.
  virtual magma_int_t potrf(magma_queue_t queue) = 0;
  virtual magma_int_t potrs(magma_queue_t queue) = 0;
  virtual magma_int_t posv(magma_queue_t queue) = 0;
  virtual magma_int_t potrf_vbatched(magma_queue_t queue) = 0;
  virtual magma_int_t potrf_nocheck(magma_int_t max_n, magma_queue_t queue) = 0;
  /// The algorithm, of variable size if the orders differ.
  virtual void potrf(const tuning::PotrfPlan& plan, magma_queue_t queue) = 0;

  /// What is wrong with the factors, the solutions, info or the memory around them; or nothing.
  [[nodiscard]] virtual std::string fault() const = 0;
  [[nodiscard]] virtual bool untouched() const = 0;
};

}  // namespace tephra::test::cholesky
