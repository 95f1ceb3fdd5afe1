#include "src/api/arguments.hpp"

namespace tephra::api {

void require_sizes(std::initializer_list<std::pair<Index, std::string_view>> sizes) {
  for (const auto& [size, name] : sizes) {
    require(size >= 0, name);
  }
}

Op to_op(magma_trans_t trans, std::string_view name) {
  require(trans == MagmaNoTrans || trans == MagmaTrans || trans == MagmaConjTrans, name);
  return trans == MagmaNoTrans ? Op::none : trans == MagmaTrans ? Op::transpose : Op::adjoint;
}

Uplo to_uplo(magma_uplo_t uplo, std::string_view name) {
  require(uplo == MagmaLower || uplo == MagmaUpper, name);
  return uplo == MagmaLower ? Uplo::lower : Uplo::upper;
}

Side to_side(magma_side_t side, std::string_view name) {
  require(side == MagmaLeft || side == MagmaRight, name);
  return side == MagmaLeft ? Side::left : Side::right;
}

Diag to_diag(magma_diag_t diag, std::string_view name) {
  require(diag == MagmaNonUnit || diag == MagmaUnit, name);
  return diag == MagmaUnit ? Diag::unit : Diag::non_unit;
}

}  // namespace tephra::api
