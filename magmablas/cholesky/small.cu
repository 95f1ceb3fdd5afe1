#include "magmablas/cholesky/small.hpp"

#include "magmablas/cholesky/lower.hpp"
#include "magmablas/cholesky/rows.hpp"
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
  static constexpr int min_blocks = held <= 8 ? 24 : held <= 24 ? 16 : held <= 48 ? 10 : held <= 64 ? 8 : held <= 96 ? 6 : 4;

  /// Two columns, and the padding that sends neighbouring teams to different banks.
  using Mailbox = simt::Pack<T, round_up<int>(2 * L.cols, 128 / sizeof(T)) + L.down>;

  Uplo uplo;
  Batch<T> batch;
  Info* info;

  TEPHRA_DEVICE void operator()() const {
    const int team = simt::thread_index() / L.down;
    const Index b = Index{simt::block_index()} * teams + team;
    const bool present = b < batch.count;
    Lower<T> A(simt::resolve(batch, present ? b : 0), uplo);
    A.rows = present ? A.rows : 0;

    Mine rows;
    for_each(
        A, [&](int r, bool inside, T& home) { rows.pivot[r] = inside ? real(home) : 1; },
        [&](int r, int c, bool inside, T& home) { rows.at[r][c] = inside ? home : T(0); });

    T* const mailbox = simt::shared<Mailbox[teams]>()[team].at;
    rows.factor(static_cast<int>(batch.cols), [=](int j) { return mailbox + j % 2 * L.cols; });

    const int status = rows.info(A.rows);
    if (present && Mine::row(0) == 0) {
      info[b] = status;
    }
    const auto put = [](bool inside, T& home, T value) {
      if (inside) {
        home = value;
      }
    };
    TEPHRA_UNROLL
    for (Real<T>& pivot : rows.pivot) {
      pivot = diagonal_of(pivot);
    }
    for_each(
        A, [&](int r, bool inside, T& home) { put(inside, home, rows.pivot[r]); },
        [&](int r, int c, bool inside, T& home) { put(inside, home, rows.at[r][c]); });
  }

  /// Calls `on(r, inside, element)` for the diagonal of each of this lane's rows, and
  /// `below(r, c, inside, element)` for the places that may be left of it.
  template <class On, class Below>
  TEPHRA_DEVICE static void for_each(const Lower<T>& A, On on, Below below) {
    // Worked out again for the stores, or every address would stay in registers until then.
    const Index across = simt::afresh(A.across());
    simt::static_for<L.rows>([&](auto slot) {
      constexpr int r = decltype(slot)::value;
      const int i = Mine::row(r);
      const auto length = simt::afresh(static_cast<unsigned>(i < A.rows ? i : 0));
      T* element = A.data + i * A.down();
      on(r, i < A.rows, element[i * across]);
      TEPHRA_UNROLL
      for (int c = 0; c < Mine::length(r); ++c, element += across) {
        below(r, c, static_cast<unsigned>(c) < length, *element);
      }
    });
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

template void potrf_small(Queue&, int, Uplo, Batch<TEPHRA_SCALAR>, Info*);

}  // namespace tephra::cholesky
