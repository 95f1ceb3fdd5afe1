#include "magmablas/cholesky/small.hpp"

#include "magmablas/cholesky/lower.hpp"
#include "magmablas/cholesky/rows.hpp"
#include "magmablas/simt/prefetch.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::cholesky {
namespace {

template <Scalar T, Layout L>
struct SmallKernel {
  static_assert(L.height() == L.width());
  using Mine = Rows<T, L>;

  static constexpr int max_threads = 2 * simt::warp_size;
  static constexpr int teams = max_threads / L.down;
  /// The registers that a lane's part of the triangle takes.
  static constexpr int held = (L.rows + 1) * L.cols / 2 * static_cast<int>(sizeof(T)) / 4;
  static constexpr int min_blocks = held <= 8    ? 24
                                    : held <= 24 ? 16
                                    : held <= 48 ? 10
                                    : held <= 64 ? 8
                                    : held <= 96 ? 6
                                                 : 4;

  /// Two columns, and the padding that sends neighbouring teams to different banks.
  using Mailbox = simt::Pack<T, round_up<int>(2 * L.cols, 128 / sizeof(T)) + L.down>;

  Uplo uplo;
  Batch<T> batch;
  Info* info;

  TEPHRA_DEVICE void operator()() const {
    const int team = simt::thread_index() / L.down;
    const Index b = simt::first_from_end<teams>(batch.count) + team;
    const bool present = b < batch.count;
    Lower<T> A(simt::resolve(batch, present ? b : 0), uplo);
    A.rows = present ? A.rows : 0;

    Mine rows = {};
    for_each(A, [&](int r, int c, bool inside, T& home) {
      const T value = inside ? home : T(0);
      rows.at[r][c] = value;
      rows.pivot[r] = on_diagonal(r, c) ? real(value) : rows.pivot[r];
    });

    T* const mailbox = simt::shared<Mailbox[teams]>()[team].at;
    rows.factor(static_cast<int>(batch.cols), [=](int j) { return mailbox + j % 2 * L.cols; });

    const int status = rows.info(A.rows);
    if (present && Mine::row(0) == 0) {
      info[b] = status;
    }
    TEPHRA_UNROLL
    for (Real<T>& pivot : rows.pivot) {
      pivot = diagonal_of(pivot);
    }
    for_each(A, [&](int r, int c, bool inside, T& home) {
      const T diagonal = rows.pivot[r];
      const T below = rows.at[r][c];
      const T value = on_diagonal(r, c) ? diagonal : below;
      if (inside) {
        home = value;
      }
    });
  }

  TEPHRA_DEVICE static bool on_diagonal(int r, int c) {
    return c >= r * L.down && c == Mine::row(r);
  }

  /// Calls `visit(r, c, inside, element)` for each place that may be in the triangle.
  template <class Visit>
  TEPHRA_DEVICE static void for_each(const Lower<T>& A, Visit visit) {
    // Worked out again for the stores, or every address would stay in registers until then.
    const Index across = simt::afresh(A.across());
    unsigned length[L.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < L.rows; ++r) {
      length[r] = simt::afresh(static_cast<unsigned>(A.length(Mine::row(r))));
    }
    T* column = A.data + Mine::row(0) * A.down();
    TEPHRA_UNROLL
    for (int c = 0; c < L.cols; ++c, column += across) {
      TEPHRA_UNROLL
      for (int r = 0; r < L.rows; ++r) {
        if (r >= c / L.down) {
          visit(r, c, static_cast<unsigned>(c) < length[r], column[r * L.down * A.down()]);
        }
      }
    }
  }
};

}  // namespace

template <Scalar T>
void potrf_small(Queue& queue, int variant, Uplo uplo, Batch<T> A, Info* info) {
  simt::with_variant<small_layouts<T>.size()>(variant, [&](auto index) {
    using Kernel = SmallKernel<T, small_layouts<T>[decltype(index)::value]>;
    simt::launch(queue,
                 {ceil_div<Index>(A.count, Kernel::teams), Kernel::max_threads,
                  Kernel::teams * sizeof(typename Kernel::Mailbox)},
                 Kernel{uplo, A, info});
  });
}

#define TEPHRA_INSTANTIATE(T) template void potrf_small(Queue&, int, Uplo, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::cholesky
