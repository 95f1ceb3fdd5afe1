#include "testing/programs/testers.hpp"

namespace tephra::testing {

Testers all_testers() {
  Testers testers;
  for (const auto add :
       {add_qr, add_q, add_lu, add_cholesky, add_ldl, add_hermitian, add_spectra, add_heevd_batched,
        add_gesvj, add_products, add_triangular, add_elementwise, add_reductions}) {
    add(testers);
  }
  return testers;
}

}  // namespace tephra::testing
