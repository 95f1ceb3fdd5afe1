#include "src/qr/geqrf_variable.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "control/runtime/backend.hpp"
#include "control/runtime/side_queue.hpp"
#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/gather.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::qr {
namespace {

/// Sizes go in steps of 16 up to 128, and then by powers of two.
constexpr int size_classes = 33;

int size_class(Info size) {
  const auto last = static_cast<unsigned>(size - 1);
  return static_cast<int>(last < 128 ? last / 16 : std::bit_width(last));
}

/// A class seldom fills the device to its end, so classes take turns on this many queues.
constexpr int queues = 3;

/// A run of the sorted batch, with the largest sizes in it.
struct Group {
  Index first = 0;
  Index count = 0;
  Index rows = 0;
  Index cols = 0;
};

/// The indices of the matrices that are not empty, and the groups that they fall into, largest
/// first.
struct Sorted {
  std::vector<Info> order;
  std::vector<Group> groups;

  Sorted(std::span<const Info> rows, std::span<const Info> cols) {
    std::vector<Group> all(size_classes * size_classes);
    const auto for_each_matrix = [&](auto visit) {
      for (std::size_t b = 0; b < rows.size(); ++b) {
        if (rows[b] > 0 && cols[b] > 0) {
          visit(b, all[size_class(rows[b]) * size_classes + size_class(cols[b])]);
        }
      }
    };
    for_each_matrix([&](std::size_t b, Group& group) {
      group = {0, group.count + 1, greater<Index>(group.rows, rows[b]),
               greater<Index>(group.cols, cols[b])};
    });
    Index end = 0;
    for (auto group = all.rbegin(); group != all.rend(); ++group) {
      group->first = end;
      end += group->count;
      if (group->count > 0) {
        groups.push_back(*group);
      }
    }
    order.resize(end);
    for_each_matrix(
        [&](std::size_t b, Group& group) { order[group.first++] = static_cast<Info>(b); });
  }
};

/// The batch's arrays in sorted order, and geqrf's workspace for each queue.
template <Scalar T>
struct Work {
  Info* order;
  Info* rows;
  Info* cols;
  Info* ld;
  Info* info;
  T** A;
  T** tau;
  std::array<std::byte*, queues> rest{};

  Work(Arena& arena, Index count, Index rest_bytes)
      : order(arena.take<Info>(count)),
        rows(arena.take<Info>(count)),
        cols(arena.take<Info>(count)),
        ld(arena.take<Info>(count)),
        info(arena.take<Info>(count)),
        A(arena.take<T*>(count)),
        tau(arena.take<T*>(count)) {
    for (std::byte*& bytes : rest) {
      bytes = arena.take<std::byte>(rest_bytes);
    }
  }
};

template <Scalar T>
void factor_sorted(Queue& queue, const Sorted& sorted, Batch<T> A, T* const* tau,
                   const Work<T>& work) {
  const Index count = std::ssize(sorted.order);
  // A copy from pageable memory has left it by the time that the call returns.
  backend().copy({work.order, 0, sorted.order.data(), 0, count * sizeof(Info), 1}, queue.stream());
  gather(queue, A.rows_of, work.order, work.rows, count);
  gather(queue, A.cols_of, work.order, work.cols, count);
  gather(queue, A.ld_of, work.order, work.ld, count);
  gather(queue, A.pointers, work.order, work.A, count);
  gather(queue, tau, work.order, work.tau, count);

  std::array<SideQueue, queues - 1> sides{SideQueue(queue), SideQueue(queue)};
  for (int turn = 0; const auto [first, size, m, n] : sorted.groups) {
    geqrf(turn == 0 ? queue : sides.at(turn - 1).queue(),
          Batch<T>::variable(work.A, work.rows, work.cols, work.ld, m, n, count).slice(first, size),
          Batch<T>::from_pointers(work.tau + first, lesser(m, n), 1, lesser(m, n), size),
          work.info + first, work.rest.at(turn));
    turn = (turn + 1) % queues;
  }
}

}  // namespace

template <Scalar T>
void geqrf_variable(Queue& queue, Batch<T> A, T* const* tau, Info* info, std::span<const Info> rows,
                    std::span<const Info> cols) {
  const DeviceLimits* device = limits_of(queue);
  const Blocks rounds{A.count, Index{1} << 19};  // Bounds the sorted arrays.
  std::vector<Sorted> sorted;
  Index rest_bytes = 0;
  for (const auto [first, count] : rounds) {
    sorted.emplace_back(rows.subspan(first, count), cols.subspan(first, count));
    for (const Group& group : sorted.back().groups) {
      const std::size_t bytes = geqrf_workspace<T>(device, group.rows, group.cols, group.count);
      rest_bytes = greater(rest_bytes, static_cast<Index>(bytes));
    }
  }

  const auto layout = [&](Arena& arena) {
    return Work<T>(arena, lesser(A.count, rounds.step), rest_bytes);
  };
  Arena counting;
  layout(counting);
  const Scratch memory(queue, counting.bytes());
  Arena carving(memory.data());
  const Work<T> work = layout(carving);

  clear_info(queue, info, A.count);
  for (const auto [first, count] : rounds) {
    if (const Sorted& round = sorted[first / rounds.step]; !round.groups.empty()) {
      factor_sorted(queue, round, A.slice(first, count), tau + first, work);
    }
  }
}

#define TEPHRA_INSTANTIATE(T)                                                             \
  template void geqrf_variable(Queue&, Batch<T>, T* const*, Info*, std::span<const Info>, \
                               std::span<const Info>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
