// Calls one of a C library's four routines, by a type that is known only at run time. The compiler
// still checks the arguments against each of the four prototypes.
#pragma once

#include <magma_v2.h>

#include <array>
#include <type_traits>

#include "control/core/options.hpp"
#include "testing/frame/options.hpp"
#include "testing/frame/untyped.hpp"

#define FAMILY(in_s, in_d, in_c, in_z) \
  (::tephra::testing::Family{in_s, in_d, in_c, in_z, {#in_s, #in_d, #in_c, #in_z}})

/// Families of two members. Each stands in for an absent one too, which is never called.
#define OF_FIELD(types, in_single, in_double) \
  FAMILY(in_single, in_double, in_single, in_double).only(types)
#define IN_DOUBLE(in_d, in_z) FAMILY(in_d, in_d, in_z, in_z).only("dz")

#define ROUTINES(prefix, real, complex) \
  FAMILY(prefix##s##real, prefix##d##real, prefix##c##complex, prefix##z##complex)
#define MAGMA(name) ROUTINES(magma_, name, name)
#define MAGMABLAS(name) ROUTINES(magmablas_, name, name)
#define REAL(prefix, name) OF_FIELD("sd", prefix##s##name, prefix##d##name)
#define COMPLEX(prefix, name) OF_FIELD("cz", prefix##c##name, prefix##z##name)

namespace tephra::testing {

using Function = void (*)();

/// Passes for a scalar of any type, or for a pointer to one.
class Number {
 public:
  explicit Number(Value value)
      : double_{value.re, value.im},
        single_{static_cast<float>(value.re), static_cast<float>(value.im)} {}

  // NOLINTBEGIN(google-explicit-constructor)
  operator float() const { return single_.x; }
  operator double() const { return double_.x; }
  operator magmaFloatComplex() const { return single_; }
  operator magmaDoubleComplex() const { return double_; }
  operator const float*() const { return &single_.x; }
  operator const double*() const { return &double_.x; }
  operator const magmaFloatComplex*() const { return &single_; }
  operator const magmaDoubleComplex*() const { return &double_; }
  // NOLINTEND(google-explicit-constructor)

 private:
  magmaDoubleComplex double_;
  magmaFloatComplex single_;
};

/// Passes for an option of MAGMA's or of cuBLAS's.
template <class Magma, class Cublas>
struct Spellings {
  Magma magma;
  Cublas cublas;

  operator Magma() const { return magma; }    // NOLINT(google-explicit-constructor)
  operator Cublas() const { return cublas; }  // NOLINT(google-explicit-constructor)
};

/// An argument as the C interfaces can take it.
template <class Plain>
Plain for_c(Plain plain) {
  return plain;
}

inline Number for_c(Value value) {
  return Number(value);
}

inline Spellings<magma_trans_t, cublasOperation_t> for_c(Op op) {
  if (op == Op::none) {
    return {MagmaNoTrans, CUBLAS_OP_N};
  }
  if (op == Op::transpose) {
    return {MagmaTrans, CUBLAS_OP_T};
  }
  return {MagmaConjTrans, CUBLAS_OP_C};
}

inline Spellings<magma_uplo_t, cublasFillMode_t> for_c(Uplo uplo) {
  if (uplo == Uplo::lower) {
    return {MagmaLower, CUBLAS_FILL_MODE_LOWER};
  }
  if (uplo == Uplo::upper) {
    return {MagmaUpper, CUBLAS_FILL_MODE_UPPER};
  }
  return {MagmaFull, CUBLAS_FILL_MODE_FULL};
}

inline Spellings<magma_side_t, cublasSideMode_t> for_c(Side side) {
  if (side == Side::left) {
    return {MagmaLeft, CUBLAS_SIDE_LEFT};
  }
  return {MagmaRight, CUBLAS_SIDE_RIGHT};
}

inline Spellings<magma_diag_t, cublasDiagType_t> for_c(Diag diag) {
  if (diag == Diag::unit) {
    return {MagmaUnit, CUBLAS_DIAG_UNIT};
  }
  return {MagmaNonUnit, CUBLAS_DIAG_NON_UNIT};
}

inline magma_norm_t for_c(Norm norm) {
  if (norm == Norm::one || norm == Norm::infinity) {
    return norm == Norm::one ? MagmaOneNorm : MagmaInfNorm;
  }
  return norm == Norm::max ? MagmaMaxNorm : MagmaFrobeniusNorm;
}

/// Returns a scalar as a Value, and anything else as an int, which is 0 for nothing.
template <class Result, class... Parameters, class... Arguments>
auto invoke_c(Result (*routine)(Parameters...), Arguments... arguments) {
  if constexpr (std::is_void_v<Result>) {
    routine(arguments...);
    return 0;
  } else if constexpr (std::is_floating_point_v<Result>) {
    return Value(routine(arguments...));
  } else if constexpr (std::is_class_v<Result>) {
    const Result result = routine(arguments...);
    return Value(result.x, result.y);
  } else {
    return static_cast<int>(routine(arguments...));
  }
}

template <class S, class D, class C, class Z>
struct Family {
  /// A function with the prototype of the family's member for `type`, from any library.
  struct Member {
    Type type;
    Function address;

    template <class... Arguments>
    auto operator()(Arguments... arguments) const {
      switch (type) {
        case Type::s:
          return invoke_c(reinterpret_cast<S>(address), for_c(arguments)...);
        case Type::d:
          return invoke_c(reinterpret_cast<D>(address), for_c(arguments)...);
        case Type::c:
          return invoke_c(reinterpret_cast<C>(address), for_c(arguments)...);
        default:
          return invoke_c(reinterpret_cast<Z>(address), for_c(arguments)...);
      }
    }
  };

  Family(S s, D d, C c, Z z, std::array<const char*, 4> names)
      : addresses{reinterpret_cast<Function>(s), reinterpret_cast<Function>(d),
                  reinterpret_cast<Function>(c), reinterpret_cast<Function>(z)},
        symbols(names) {}

  Member operator[](Type type) const { return {type, addresses[place_of(type)]}; }

  [[nodiscard]] Family only(const char* letters) const {
    Family part = *this;
    part.types = letters;
    return part;
  }

  std::array<Function, 4> addresses;
  std::array<const char*, 4> symbols;
  const char* types = "sdcz";
};

}  // namespace tephra::testing
