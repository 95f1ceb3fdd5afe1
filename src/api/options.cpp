// Options, between this interface's constants, LAPACK's letters and cuBLAS's constants. Letters may
// be of either case. LAPACK reads only the first letter of the strings.
// @header magma_runtime.h
#include <array>

#include "src/api/boundary.hpp"

namespace tephra::api {
namespace {

template <class Option>
struct Spelling {
  Option option;
  const char* lapack;
};

template <class Option>
Spelling(Option, const char*) -> Spelling<Option>;

constexpr std::array trans_names = {Spelling{MagmaNoTrans, "No transpose"},
                                    Spelling{MagmaTrans, "Transpose"},
                                    Spelling{MagmaConjTrans, "Conjugate transpose"}};
constexpr std::array uplo_names = {Spelling{MagmaUpper, "Upper"}, Spelling{MagmaLower, "Lower"},
                                   Spelling{MagmaFull, "General"},
                                   Spelling{MagmaHessenberg, "Hessenberg"}};
constexpr std::array diag_names = {Spelling{MagmaNonUnit, "Non-unit"}, Spelling{MagmaUnit, "Unit"}};
constexpr std::array side_names = {Spelling{MagmaLeft, "Left"}, Spelling{MagmaRight, "Right"},
                                   Spelling{MagmaBothSides, "Both"}};
constexpr std::array norm_names = {
    Spelling{MagmaOneNorm, "1-norm"},          Spelling{MagmaOneNorm, "One-norm"},
    Spelling{MagmaTwoNorm, "2-norm"},          Spelling{MagmaFrobeniusNorm, "Frobenius"},
    Spelling{MagmaFrobeniusNorm, "Euclidean"}, Spelling{MagmaInfNorm, "Infinity"},
    Spelling{MagmaMaxNorm, "Maximum"}};
constexpr std::array vec_names = {Spelling{MagmaNoVec, "None"},
                                  Spelling{MagmaVec, "Vectors"},
                                  Spelling{MagmaIVec, "Identity"},
                                  Spelling{MagmaAllVec, "All"},
                                  Spelling{MagmaSomeVec, "Some"},
                                  Spelling{MagmaOverwriteVec, "Overwrite"},
                                  Spelling{MagmaBacktransVec, "Backtransform"}};
constexpr std::array range_names = {Spelling{MagmaRangeAll, "All"}, Spelling{MagmaRangeV, "Values"},
                                    Spelling{MagmaRangeI, "Indices"}};

/// std::toupper would depend on the program's locale.
constexpr char upper_case(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

auto from_lapack(const auto& names, char letter) {
  for (const auto& [option, lapack] : names) {
    if (lapack[0] == upper_case(letter)) {
      return option;
    }
  }
  throw BadArgument{"lapack_char"};
}

const char* to_lapack(const auto& names, auto wanted) {
  for (const auto& [option, lapack] : names) {
    if (option == wanted) {
      return lapack;
    }
  }
  throw BadArgument{"magma_const"};
}

/// The constant for N, T or C.
/// @api magma_trans_const
magma_trans_t trans_from_lapack(char lapack_char) {
  return from_lapack(trans_names, lapack_char);
}

/// The constant for U or L. As in LAPACK's lacpy, any other letter means MagmaFull.
/// @api magma_uplo_const
magma_uplo_t uplo_from_lapack(char lapack_char) {
  const char letter = upper_case(lapack_char);
  return letter == 'U' || letter == 'L' ? from_lapack(uplo_names, letter) : MagmaFull;
}

/// The constant for N or U.
/// @api magma_diag_const
magma_diag_t diag_from_lapack(char lapack_char) {
  return from_lapack(diag_names, lapack_char);
}

/// The constant for L, R or B.
/// @api magma_side_const
magma_side_t side_from_lapack(char lapack_char) {
  return from_lapack(side_names, lapack_char);
}

/// The constant for 1 or O, 2, F or E, I or M.
/// @api magma_norm_const
magma_norm_t norm_from_lapack(char lapack_char) {
  return from_lapack(norm_names, lapack_char);
}

/// The constant for N, V, I, A, S, O or B.
/// @api magma_vec_const
magma_vec_t vec_from_lapack(char lapack_char) {
  return from_lapack(vec_names, lapack_char);
}

/// The constant for A, V or I.
/// @api magma_range_const
magma_range_t range_from_lapack(char lapack_char) {
  return from_lapack(range_names, lapack_char);
}

/// LAPACK's string for a transposition.
/// @api lapack_trans_const
const char* trans_to_lapack(magma_trans_t magma_const) {
  return to_lapack(trans_names, magma_const);
}

/// LAPACK's string for a part of a matrix.
/// @api lapack_uplo_const
const char* uplo_to_lapack(magma_uplo_t magma_const) {
  return to_lapack(uplo_names, magma_const);
}

/// LAPACK's string for a kind of diagonal.
/// @api lapack_diag_const
const char* diag_to_lapack(magma_diag_t magma_const) {
  return to_lapack(diag_names, magma_const);
}

/// LAPACK's string for a side.
/// @api lapack_side_const
const char* side_to_lapack(magma_side_t magma_const) {
  return to_lapack(side_names, magma_const);
}

/// LAPACK's string for a norm. It has none for the MagmaReal ones.
/// @api lapack_norm_const
const char* norm_to_lapack(magma_norm_t magma_const) {
  return to_lapack(norm_names, magma_const);
}

/// LAPACK's string for the vectors to compute.
/// @api lapack_vec_const
const char* vec_to_lapack(magma_vec_t magma_const) {
  return to_lapack(vec_names, magma_const);
}

/// LAPACK's string for a range of eigenvalues.
/// @api lapack_range_const
const char* range_to_lapack(magma_range_t magma_const) {
  return to_lapack(range_names, magma_const);
}

/// cuBLAS's constant for MagmaNoTrans, MagmaTrans or MagmaConjTrans.
/// @api cublas_trans_const
cublasOperation_t trans_to_cublas(magma_trans_t trans) {
  switch (trans) {
    case MagmaNoTrans:
      return CUBLAS_OP_N;
    case MagmaTrans:
      return CUBLAS_OP_T;
    case MagmaConjTrans:
      return CUBLAS_OP_C;
    default:
      throw BadArgument{"trans"};
  }
}

/// cuBLAS's constant for MagmaUpper, MagmaLower or MagmaFull.
/// @api cublas_uplo_const
cublasFillMode_t uplo_to_cublas(magma_uplo_t uplo) {
  switch (uplo) {
    case MagmaUpper:
      return CUBLAS_FILL_MODE_UPPER;
    case MagmaLower:
      return CUBLAS_FILL_MODE_LOWER;
    case MagmaFull:
      return CUBLAS_FILL_MODE_FULL;
    default:
      throw BadArgument{"uplo"};
  }
}

/// cuBLAS's constant for MagmaNonUnit or MagmaUnit.
/// @api cublas_diag_const
cublasDiagType_t diag_to_cublas(magma_diag_t diag) {
  switch (diag) {
    case MagmaNonUnit:
      return CUBLAS_DIAG_NON_UNIT;
    case MagmaUnit:
      return CUBLAS_DIAG_UNIT;
    default:
      throw BadArgument{"diag"};
  }
}

/// cuBLAS's constant for MagmaLeft or MagmaRight.
/// @api cublas_side_const
cublasSideMode_t side_to_cublas(magma_side_t side) {
  switch (side) {
    case MagmaLeft:
      return CUBLAS_SIDE_LEFT;
    case MagmaRight:
      return CUBLAS_SIDE_RIGHT;
    default:
      throw BadArgument{"side"};
  }
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/options.inc"
