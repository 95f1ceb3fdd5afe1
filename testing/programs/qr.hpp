// What the testers of QR and of its Q share.
#pragma once

#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing {

struct Qr : Problem {
  explicit Qr(const Request& request, Shape shape = Shape::any, const char* name = "")
      : Problem(request), A(input(shape, name)) {}

  [[nodiscard]] QrErrors bounds(Info rows, Info cols) const {
    return qr_bounds(rows, cols, tolerance(), 1);
  }

  [[nodiscard]] double work(Index b) const override {
    return TYPED(geqrf_flops<T>(A.initial(b).rows, A.initial(b).cols));
  }

  [[nodiscard]] vendor::Query factor_query() const {
    return [this](Solver solver, Index b, Needs& needs) {
      const AnyMatrix a = A.initial(b);
      CUSOLVER(geqrf_bufferSize)(solver, a.rows, a.cols, A.device(b), a.ld, &needs.elements);
    };
  }

  void factor_on(const Lane& lane, Index b, const Operand& tau) const {
    const AnyMatrix a = A.initial(b);
    CUSOLVER(geqrf)(lane.solver, a.rows, a.cols, A.device(b), a.ld, tau.device(b), lane.work,
                    lane.size.elements, lane.info);
  }

  /// The dT of routines on device matrices, which only a peer uses.
  [[nodiscard]] Address block_factors() {
    return scratch(Space::device, (2 * Index{k} + round_up<Index>(n, 32)) * widest_block, 1);
  }

  const Operand& A;
  const Info m = A.rows();
  const Info n = A.cols();
  const Info k = lesser(m, n);
};

}  // namespace tephra::testing
