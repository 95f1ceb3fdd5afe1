// What the testers of eigenvalues and singular values share.
#pragma once

#include "control/core/error.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/spectral_calls.hpp"
#include "testing/frame/spectral_check.hpp"
#include "testing/frame/spectral_rivals.hpp"
#include "testing/programs/testers.hpp"

namespace tephra::testing::spectra {

/// LAPACK's spellings of MagmaNoVec, MagmaVec and MagmaSomeVec.
enum class Letter : char { none = 'N', vectors = 'V', thin = 'S' };

inline AnyMatrix on_device(const Operand& A) {
  return {A.initial(0).type, A.device(0), A.rows(), A.cols(), A.ld()};
}

struct Spectral : Problem {
  static constexpr Domain domain{Matrices::any, Scales::extreme};

  using Problem::Problem;

  [[nodiscard]] QrErrors bounds(Index m, Index n) const { return qr_bounds(m, n, tolerance(), 1); }

  [[nodiscard]] bool shows_spoilage(Index /*b*/, Info info) const override { return info > 0; }

  /// Returns `call(work, lwork, rwork, lrwork, iwork, liwork)`, after a query by the same. Neither
  /// `rwork` nor `iwork` is shorter than `least`, for routines that do not say.
  template <class Call>
  int workspace(Call call, Index least = 1) const {
    const OwnedMatrix work(type, 1, 1);
    const OwnedMatrix rwork(real_of(type), 1, 1);
    Info liwork = 0;
    if (const int status = call(work.data, -1, rwork.data, -1, &liwork, -1); status != 0) {
      return status;
    }
    // LAPACK's answer may have been rounded down.
    const auto length = [](AnyMatrix answer) {
      return static_cast<Index>(answer(0, 0).re * (1 + 0x1p-22));
    };
    const Index lrwork = greater(length(rwork), least);
    liwork = narrow<Info>(greater<Index>(liwork, least));
    const Address iwork = scratch(Space::host, liwork * Index{sizeof(Info)} / size_of(type) + 1, 3);
    return call(scratch(Space::host, length(work), 1), narrow<Info>(length(work)),
                scratch(Space::host, lrwork, 2), narrow<Info>(lrwork),
                static_cast<Info*>(iwork.pointer), liwork);
  }

  const bool vectors = ask_vectors();
};

}  // namespace tephra::testing::spectra
