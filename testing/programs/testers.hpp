// The testers of each family, and what all of them use.
#pragma once

#include <cmath>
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

/// What a routine does with a factorization: makes it, solves with one, or both.
enum class Job : char { factor, solve, both };

/// The same problem, by default on matrices that need no interchanges.
template <class Kind>
struct Dominant : Kind {
  using Kind::Kind;
  static constexpr const char* default_matrix = "rands_dominant";
};

void add_qr(Testers& testers);
void add_lu(Testers& testers);
void add_cholesky(Testers& testers);
void add_blas(Testers& testers);
void add_helpers(Testers& testers);

}  // namespace tephra::testing
