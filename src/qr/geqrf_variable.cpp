#include "src/qr/geqrf_variable.hpp"

#include <array>

#include "control/runtime/backend.hpp"
#include "control/runtime/side_queue.hpp"
#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::qr {
namespace {

/// The matrices that are sorted at a time, which bounds the workspace.
constexpr Index round_size = Index{1} << 19;
/// A class seldom fills the device to its end, so classes take turns on this many queues.
constexpr int queues = 3;

template <Scalar T>
struct Work {
  int* cursors;
  BatchArrays<T> sorted;
  Info* info;
  std::array<std::byte*, queues> for_geqrf{};

  Work(Arena& arena, Index count, Index geqrf_bytes)
      : cursors(arena.take<int>(shape_classes)),
        sorted{arena.take<Info>(count), arena.take<Info>(count), arena.take<Info>(count),
               arena.take<T*>(count), arena.take<T*>(count)},
        info(arena.take<Info>(count)) {
    for (std::byte*& bytes : for_geqrf) {
      bytes = arena.take<std::byte>(geqrf_bytes);
    }
  }
};

template <Scalar T>
void factor_round(Queue& queue, BatchArrays<T> batch, Index count, const Census& census,
                  const Work<T>& work) {
  std::vector<int> starts(shape_classes);
  for (int c = 1; c < shape_classes; ++c) {
    starts[c] = starts[c - 1] + census.classes[c - 1].count;
  }
  // A copy from pageable memory has left it by the time that the call returns.
  backend().copy({work.cursors, 0, starts.data(), 0, starts.size() * sizeof(int), 1},
                 queue.stream());
  sort_by_class(queue, batch, count, work.cursors, work.sorted);

  const auto [rows, cols, ld, A, tau] = work.sorted;
  std::array<SideQueue, queues - 1> sides{SideQueue(queue), SideQueue(queue)};
  for (int c = shape_classes - 1, turn = 0; c >= 0; --c) {
    if (const auto [size, m, n] = census.classes[c]; size > 0) {
      geqrf(turn == 0 ? queue : sides.at(turn - 1).queue(),
            Batch<T>::variable(A, rows, cols, ld, m, n, count).slice(starts[c], size),
            Batch<T>::from_pointers(tau + starts[c], lesser(m, n), 1, lesser(m, n), size),
            work.info + starts[c], work.for_geqrf.at(turn));
      turn = (turn + 1) % queues;
    }
  }
}

}  // namespace

std::vector<Census> survey(Queue& queue, const Info* rows, const Info* cols, const Info* ld,
                           Index count) {
  if (queue.capturing()) {
    throw Error(ErrorCode::not_supported, "sizes cannot be read back while a graph is captured");
  }
  std::vector<Census> rounds(ceil_div(count, round_size));
  const std::size_t bytes = rounds.size() * sizeof(Census);
  const Scratch memory(queue, bytes);
  backend().fill(memory.data(), 0, bytes, queue.stream());
  for (const auto [first, size] : Blocks{count, round_size}) {
    take_census(queue, rows + first, cols + first, ld + first, size,
                static_cast<Census*>(memory.data()) + first / round_size);
  }
  backend().copy({rounds.data(), 0, memory.data(), 0, bytes, 1}, queue.stream());
  queue.sync();
  return rounds;
}

template <Scalar T>
void geqrf_variable(Queue& queue, BatchArrays<T> batch, Info* info, Index count,
                    const std::vector<Census>& rounds) {
  std::size_t geqrf_bytes = 0;
  for (const Census& census : rounds) {
    for (const auto [size, m, n] : census.classes) {
      if (size > 0) {
        geqrf_bytes = greater(geqrf_bytes, geqrf_workspace<T>(limits_of(queue), m, n, size));
      }
    }
  }
  const auto layout = [&](Arena& arena) {
    return Work<T>(arena, lesser(count, round_size), static_cast<Index>(geqrf_bytes));
  };
  Arena counting;
  layout(counting);
  const Scratch memory(queue, counting.bytes());
  Arena carving(memory.data());
  const Work<T> work = layout(carving);

  for (const auto [first, size] : Blocks{count, round_size}) {
    factor_round<T>(queue,
                    {batch.rows + first, batch.cols + first, batch.ld + first, batch.A + first,
                     batch.tau + first},
                    size, rounds[first / round_size], work);
  }
  clear_info(queue, info, count);
}

#define TEPHRA_INSTANTIATE(T) \
  template void geqrf_variable(Queue&, BatchArrays<T>, Info*, Index, const std::vector<Census>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
