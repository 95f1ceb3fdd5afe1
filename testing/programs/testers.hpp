// The testers of each family, and what all of them use.
#pragma once

#include <cmath>
#include <stdexcept>
#include <vector>

#include "testing/frame/fortran.hpp"
#include "testing/frame/matrices.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/tester.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {

using vendor::Blas;
using vendor::Lane;
using vendor::Needs;
using vendor::Offers;
using vendor::Solver;

using Errors = std::vector<double>;
using Measures = std::vector<Measure>;

inline constexpr Value zero = 0;
inline constexpr Value one = 1;

/// Workspace that is sized by a block width has room for any library's.
inline constexpr Info widest_block = 512;

/// What a routine does with a factorization: makes it, solves with one, or both. To refine is to do
/// both in mixed precision.
enum class Job : char { factor, solve, both, refine };

enum class Pivoting : char { none, partial };

/// Pivots that interchange nothing.
inline Value in_order(Index i, Index /*j*/) {
  return static_cast<double>(i + 1);
}

/// For the info of LAPACK's potrf on a tester's input.
inline void require_definite(Info info) {
  if (info != 0) {
    throw std::invalid_argument("the matrices must be positive definite");
  }
}

inline bool is_finite(AnyMatrix A) {
  const Type type = A.type;
  return TYPED(all_finite<T>(A));
}

/// A solver in mixed precision. It keeps its right-hand sides apart from the X that overwrites them
/// in `Kind`, whose CPU and vendor work in double precision. Its steps are shown, not judged.
template <class Kind>
struct Refined : Kind {
  explicit Refined(const Request& request) : Kind(request, Job::refine) {
    this->B.access.reads = std::nullopt;
  }

  /// The routines stop at a residual that grows with the order in this way.
  [[nodiscard]] Measures measures() const override {
    return {{"residual", this->tolerance() * std::sqrt(this->n)}, {"iter", HUGE_VAL}};
  }

  [[nodiscard]] Errors errors(Index b) const override {
    return {this->solution_error(b, rhs), static_cast<double>(iterations)};
  }

  [[nodiscard]] Address double_work() {
    return this->scratch(Space::device, Index{this->n} * this->nrhs);
  }
  [[nodiscard]] Address single_work() {
    return this->scratch(Space::device, this->n * (Index{this->n} + this->nrhs) / 2 + 1, 1);
  }

  const Operand& rhs = read_only(this->copy("b", this->B));
  Info iterations = 0;
};

/// The same problem, on matrices that need no interchanges.
template <class Kind>
struct Dominant : Kind {
  using Kind::Kind;
  static constexpr Domain domain{Matrices::dominant, Kind::domain.scales};
};

/// The same problem, on matrices of any scale.
template <class Kind>
struct AnyScale : Kind {
  using Kind::Kind;
  static constexpr Domain domain{Kind::domain.matrices, Scales::extreme};
};

Testers all_testers();

void add_qr(Testers& testers);
void add_q(Testers& testers);
void add_lu(Testers& testers);
void add_cholesky(Testers& testers);
void add_ldl(Testers& testers);
void add_hermitian(Testers& testers);
void add_spectra(Testers& testers);
void add_heevd_batched(Testers& testers);
void add_gesvj(Testers& testers);
void add_products(Testers& testers);
void add_triangular(Testers& testers);
void add_elementwise(Testers& testers);
void add_reductions(Testers& testers);

}  // namespace tephra::testing
