// A team of warps works from left to right, a panel a step, and reads and writes each element once.
// The chain of pivots sets the pace. So while one warp follows it, the others do all that can be
// done meanwhile: they fetch ahead, update the next panel, and store the last.
#include "magmablas/cholesky/resident.hpp"

#include <bit>

#include "magmablas/cholesky/panel.hpp"
#include "magmablas/cholesky/triangle.hpp"
#include "magmablas/common/ranking.hpp"

namespace tephra::cholesky {
namespace {

/// In shared memory, followed by the triangles.
template <Scalar T>
struct alignas(16) Jobs {
  struct {
    Matrix<T> A;
    Info* info;  ///< Null if there is no matrix.
  } at[max_warps];
};

template <Scalar T>
struct ResidentKernel {
  static constexpr int max_threads = max_warps * simt::warp_size;
  static constexpr int min_blocks = sizeof(T) == 16  ? 1
                                    : is_complex<T>  ? 2
                                    : sizeof(T) == 8 ? 3
                                                     : 4;

  using Panel = Triangle<T>::Panel;

  struct Team {
    int warps;
    int place;  ///< This warp's. 0 has the diagonal.

    TEPHRA_DEVICE void sync() const { warps == 1 ? simt::sync_warp() : simt::sync_block(); }

    /// Deals out a panel's strips from `first` on.
    template <class Work>
    TEPHRA_DEVICE void deal(const Panel& P, int first, Work work) const {
      TEPHRA_NO_UNROLL
      for (int i = (first + place) * strip_height; i < P.height; i += warps * strip_height) {
        work(P, i);
      }
    }
  };

  Uplo uplo;
  Batch<T> batch;
  Info* info;
  int offset;
  int group;  ///< The matrices of a block: 1, or its warps, a power of two.
  int room;   ///< For the triangles, in bytes.
  Ranking ranking;

  TEPHRA_DEVICE void operator()() const {
    Jobs<T>& jobs = simt::shared<Jobs<T>>();
    // After the shuffles the compiler knows that the branches below keep a warp together.
    const int warp = simt::shuffle_word(simt::warp_index(), 0);
    if (warp < group) {
      const Index b = ranking.matrix(batch, warp);
      if (simt::lane_index() == 0) {
        jobs.at[warp] = {};
        if (b < batch.count) {
          jobs.at[warp] = {batch[b], info + b};
          if (offset == 0) {
            info[b] = 0;
          }
        }
      }
    }
    simt::sync_block();

    const int tallest = simt::shuffle_word(static_cast<int>(jobs.at[0].A.rows), 0);
    const int bytes = Triangle<T>::bytes(tallest);
    int teams = group;
    int warps = simt::block_size() / simt::warp_size / group;
    for (; teams * bytes > room; teams /= 2) {
      warps *= 2;
    }
    const int team = warp / warps;
    void* const memory = reinterpret_cast<char*>(&jobs + 1) + team * bytes;
    for (int job = team; job < group; job += teams) {
      Lower<T> A(jobs.at[job].A, uplo);
      A.data = simt::in_global_memory(A.data);
      A.rows = A.cols = simt::shuffle_word(A.rows, 0);
      factor({warps, (warp + simt::block_index()) % warps}, {memory, A},
             Triangle<T>::panels(tallest), jobs.at[job].info);
    }
  }

  /// All teams of a block take the same number of `steps`, since they share its barriers.
  TEPHRA_DEVICE void factor(Team team, const Triangle<T>& A, int steps, Info* const& status) const {
    const auto fetch = [&](const Panel& P, int i) { A.fetch(P, i); };
    const auto store = [&](const Panel& P, int i) { A.store(P, i); };
    const bool alone = team.warps == 1;

    TEPHRA_NO_UNROLL
    for (int p = 0; p < 2; ++p) {
      team.deal(A.panel(p), 0, fetch);
    }
    simt::wait_copies();
    team.sync();

    TEPHRA_NO_UNROLL
    for (int p = 0; p < steps; ++p) {
      const Panel panel = A.panel(p);
      const bool helps = alone || team.place > 0;
      const Team helpers = alone ? team : Team{team.warps - 1, team.place - 1};
      if (helps) {
        helpers.deal(A.panel(p + 2), 0, fetch);
        helpers.deal(A.panel(p - 1), 0, store);
      }
      if (p > 0) {
        // The warp on the diagonal takes no other strip, unless it is alone.
        const Team crew = helps ? helpers : Team{max_threads, 0};
        crew.deal(panel, helps && !alone ? 1 : 0,
                  [&](const Panel& P, int i) { A.update(P, i, alone ? 0 : p - 1, p); });
        simt::sync_warp();
      }
      if (team.place == 0) {
        const int failure = panel.height > 0 ? A.factor(panel) : 0;
        if (failure != 0 && simt::lane_index() == 0 && *status == 0) {
          *status = offset + failure;
        }
      } else if (p > 0) {
        Team{helpers.warps, helpers.warps - 1 - helpers.place}.deal(
            A.panel(p + 1), 0, [&](const Panel& P, int i) { A.update(P, i, 0, p); });
      }
      team.sync();
      team.deal(panel, 1, [&](const Panel& P, int i) { A.substitute(P, i); });
      simt::wait_copies();
      team.sync();
      // The diagonal goes round the warps, so that no one scheduler gets that of every block.
      team.place = (team.place == 0 ? team.warps : team.place) - 1;
    }
    team.deal(A.panel(steps - 1), 0, store);
    team.sync();
  }
};

}  // namespace

template <Scalar T>
bool can_reside(const DeviceLimits& device, Index n) {
  constexpr Index beyond_any = 1024;
  return n < beyond_any &&
         sizeof(Jobs<T>) + Triangle<T>::bytes(static_cast<int>(n)) <= device.shared_per_block;
}

template <Scalar T>
void factor_resident(Queue& queue, int warps, Uplo uplo, Batch<T> A, Info* info, Index offset) {
  const bool grouped = A.rows_of != nullptr;
  const int group = grouped ? static_cast<int>(std::bit_floor(static_cast<unsigned>(warps))) : 1;
  const int room = Triangle<T>::bytes(narrow<int>(A.rows));
  const ResidentKernel<T> kernel{uplo, A, info, narrow<int>(offset), group, room, {A, 0, group}};
  simt::launch(queue,
               {kernel.ranking.blocks(), (grouped ? group : warps) * simt::warp_size,
                sizeof(Jobs<T>) + room},
               kernel);
}

#define TEPHRA_INSTANTIATE(T)                              \
  template bool can_reside<T>(const DeviceLimits&, Index); \
  template void factor_resident(Queue&, int, Uplo, Batch<T>, Info*, Index);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::cholesky
