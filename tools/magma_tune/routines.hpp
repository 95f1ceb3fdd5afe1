// The routines as the tuner sees them: the grids of their sections, and the batches to time.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "control/tuning/table.hpp"

namespace tephra::tuner {

using tuning::Choice;
using tuning::Routine;
using tuning::Shape;

struct Problem {
  Routine routine;
  Precision precision;
  Shape shape;

  /// Of one element, and of the batch.
  [[nodiscard]] Index element_bytes() const;
  [[nodiscard]] Index bytes() const;
  [[nodiscard]] bool is_complex() const;
  /// As in "dgeqrf_batched, 100 of 64x32".
  [[nodiscard]] std::string name() const;
};

/// Calls `visit` with a zero of that precision.
template <class Visit>
auto with_scalar(Precision precision, Visit visit) {
  return precision == Precision::s   ? visit(float())
         : precision == Precision::d ? visit(double())
         : precision == Precision::c ? visit(Complex<float>())
                                     : visit(Complex<double>());
}

struct Traits {
  tuning::Axis counts;
  tuning::Axis heights;  ///< Empty for a routine that is measured on square matrices.
  tuning::Axis widths;
  int effort;  ///< The time that it takes on a matrix, over that of a factorization, roughly.

  [[nodiscard]] bool square() const { return heights.empty(); }
  [[nodiscard]] bool batched() const { return counts.size() > 1; }
  /// The size of a batch whose time grows in proportion to its count.
  [[nodiscard]] Index filling_bytes() const { return (Index{128} << 20) / effort; }
};

Traits traits_of(Routine routine);

inline bool is_cholesky(Routine routine) {
  return routine == Routine::potrf_batched || routine == Routine::potrf;
}

inline bool takes_hermitian(Routine routine) {
  return is_cholesky(routine) || routine == Routine::syevd_batched;
}

/// A section on the routine's grid, with the choices of `start` and none of them measured.
tuning::Section unmeasured_section(Routine routine, Precision precision,
                                   const tuning::Table& start);

/// The batches that stand for a cell: its largest shape, and an odd one from its middle.
std::vector<Problem> samples_of(const tuning::Section& section, std::size_t cell);

/// Greater for a cell that takes longer to measure or is further from square, and so for one whose
/// choice rests on another's.
double rank_of(const tuning::Section& section, std::size_t cell);

}  // namespace tephra::tuner
