#include "lapack/offload.hpp"

#include "control/runtime/backend.hpp"
#include "src/common/environment.hpp"

namespace tephra::interpose {
namespace {

constexpr int unset = -1;

int own_device() {
  static const int local_rank = [] {
    int rank = unset;
    for (const char* name : {"SLURM_LOCALID", "MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK",
                             "OMPI_COMM_WORLD_LOCAL_RANK"}) {
      rank = integer_setting(name, 0, rank);
    }
    return rank;
  }();
  return local_rank == unset ? backend().current_device() : local_rank % backend().device_count();
}

}  // namespace

bool worthwhile(Index m, Index n, Index k) {
  static const int setting = integer_setting("MAGMA_LAPACK_CROSSOVER", 0, unset);
  const double order = setting == unset ? 1024 : setting;
  // The least of the three is about the number of operations on each element that is copied.
  return lesser(lesser(m, n), k) >= greater(order / 8, 1.0) &&
         static_cast<double>(m * n) * k >= order * order * order &&
         (setting != unset || backend().runs_kernels());
}

OnOwnDevice::OnOwnDevice() : queue_(own_device(), Queue::Borrowed{}), scope_(queue_.device()) {}

}  // namespace tephra::interpose
