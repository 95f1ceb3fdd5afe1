// Batches from and to the files that users have.
#pragma once

#include <string>
#include <vector>

#include "control/core/index.hpp"
#include "testing/frame/host_batch.hpp"

namespace tephra::testing {

struct LoadedBatch {
  HostBatch batch;
  std::vector<std::string> notes;  ///< How the batch differs from the file.
};

/// Reads a file named *.npy, of shape (batch, m, n) or (m, n), or else a Matrix Market file. Of
/// that it takes the diagonal blocks of order `block`, or the whole matrix if `block` is 0. A last,
/// smaller block is padded with zeros. Throws io::FileError, also for a file without elements.
LoadedBatch load_batch(Type type, const std::string& path, Index block, Index align);

enum class Rank : char { vector, matrix };

/// Writes a .npy file of shape (batch, m, n), or (batch, m) for vectors. Integers become float64,
/// which is exact.
void save_batch(const std::string& path, const HostBatch& batch, Rank rank);

}  // namespace tephra::testing
