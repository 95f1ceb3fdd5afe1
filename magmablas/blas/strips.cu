// A warp takes 16 vectors through the whole triangle, eight elements at a time: substitution in a
// diagonal block, then a matrix product for all that lies below it. B is read and written once.
#include "magmablas/blas/shared_triangle.hpp"
#include "magmablas/blas/slices.hpp"
#include "magmablas/blas/triangular.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::blas {
namespace {

constexpr int strip_width = 16;
constexpr int most_warps = 4;

/// A warp's vectors. A conjugated triangle is the plain one acting on conjugated vectors.
template <Scalar T>
class Vectors {
  using Fragment = simt::Fragment<simt::Wide<T>>;
  using Pair = simt::Pack<T, 2>;

 public:
  TEPHRA_DEVICE Vectors(const LowerLeft<T>& system, Index first)
      : data_(simt::in_global_memory(&system.B(Fragment::col(), first + Fragment::row()))),
        down_(system.B.down),
        half_(8 * system.B.across),
        length_(static_cast<int>(system.B.rows) - Fragment::col()),
        width_(static_cast<int>(lesser<Index>(system.B.cols - first, strip_width)) -
               Fragment::row()),
        conjugated_(system.L.conjugated),
        paired_((down_ == 1 || down_ == -1) && length_ % 2 == 0 &&
                simt::is_aligned_for<Pair>(pair(0, 0))) {}

  /// Reads 8 N elements of each from `top` on, and multiplies them by alpha.
  template <int N>
  TEPHRA_DEVICE void load(int top, T alpha, Fragment (&part)[N]) const {
    Pair found[N][2] = {};
    const auto for_each_pair = [&](auto read) {
      TEPHRA_UNROLL
      for (int h = 0; h < 2; ++h) {
        const int left = 8 * h < width_ ? length_ - top : 0;
        const T* from = paired_ ? pair(top, h) : element(top, h);
        TEPHRA_UNROLL
        for (int n = 0; n < N; ++n, from += 8 * down_) {
          read(found[n][h], from, left - 8 * n);
        }
      }
    };
    if (paired_) {
      for_each_pair([](Pair& both, const T* from, int left) {
        if (left > 0) {
          both = *reinterpret_cast<const Pair*>(from);
        }
      });
    } else {
      for_each_pair([&](Pair& both, const T* from, int left) {
        both = {{left > 0 ? *from : T(0), left > 1 ? from[down_] : T(0)}};
      });
    }
    TEPHRA_UNROLL
    for (int n = 0; n < 2 * N; ++n) {
      const Pair both = in_order(found[n / 2][n % 2]);
      TEPHRA_UNROLL
      for (int e = 0; e < 2; ++e) {
        part[n / 2].at[n % 2][e] =
            simt::convert<simt::Wide<T>>(conj_if(conjugated_, alpha * both.at[e]));
      }
    }
  }

  TEPHRA_DEVICE void store(int top, const Fragment& part) const {
    TEPHRA_UNROLL
    for (int h = 0; h < 2; ++h) {
      const Pair both{{conj_if(conjugated_, simt::convert<T>(part.at[h][0])),
                       conj_if(conjugated_, simt::convert<T>(part.at[h][1]))}};
      if (paired_ && has(top, h)) {
        *reinterpret_cast<Pair*>(pair(top, h)) = in_order(both);
      }
      TEPHRA_UNROLL
      for (int e = 0; e < 2; ++e) {
        if (!paired_ && has(top + e, h)) {
          *element(top + e, h) = both.at[e];
        }
      }
    }
  }

 private:
  [[nodiscard]] TEPHRA_DEVICE bool has(int i, int h) const { return i < length_ && 8 * h < width_; }
  [[nodiscard]] TEPHRA_DEVICE T* element(int i, int h) const {
    return data_ + i * down_ + h * half_;
  }
  /// The lower address of elements i and i + 1.
  [[nodiscard]] TEPHRA_DEVICE T* pair(int i, int h) const {
    return element(i, h) - (down_ < 0 ? 1 : 0);
  }
  [[nodiscard]] TEPHRA_DEVICE Pair in_order(const Pair& both) const {
    const bool swap = paired_ && down_ < 0;
    return {{swap ? both.at[1] : both.at[0], swap ? both.at[0] : both.at[1]}};
  }

  T* data_;  ///< This lane's first element, from which the sizes count too.
  Index down_;
  Index half_;
  int length_;
  int width_;
  bool conjugated_;
  bool paired_;
};

template <Scalar T, int Order, Action Act>
struct StripsKernel {
  static constexpr int max_threads = most_warps * simt::warp_size;
  // A thread holds its share of the strip, and needs 64 registers more, or 100 if complex.
  static constexpr int min_blocks = is_complex<T> ? (Order == 32 ? 3 : 2) : 512 / (Order + 64);
  using Fragment = simt::Fragment<simt::Wide<T>>;

  Triangular<T> problem;
  Index first_matrix;
  unsigned groups;  ///< Blocks to a matrix.

  TEPHRA_DEVICE void operator()() const {
    const auto block = static_cast<unsigned>(simt::block_index());
    const Index matrix = first_matrix + block / groups;
    const Index group_start =
        Index{block % groups} * (simt::block_size() / simt::warp_size) * strip_width;
    const Index first = group_start + simt::warp_index() * strip_width;
    const LowerLeft<T> system =
        problem.lower_left(simt::resolve(problem.A, matrix), simt::resolve(problem.B, matrix));
    if (system.L.rows == 0 || group_start >= system.B.cols) {
      return;
    }
    SharedTriangle<T> triangle(static_cast<int>(system.L.rows));
    triangle.fetch(system.L);
    triangle.fetch_diagonal(system.L, problem.diag, Act == Action::solve);

    const Vectors<T> vectors(system, lesser(first, system.B.cols));
    Fragment rest[Order / 8] = {};
    if constexpr (Act == Action::solve) {
      vectors.load(0, problem.alpha, rest);
    }
    simt::wait_copies();
    simt::sync_block();
    if (first >= system.B.cols) {
      return;
    }

    TEPHRA_NO_UNROLL
    for (int top = 0; !triangle.done(); top += 8) {
      if constexpr (Act == Action::solve) {
        const Fragment x = triangle.solve(rest[0]);
        vectors.store(top, x);
        triangle.advance(rest, {{{-x.at[0][0], -x.at[0][1]}, {-x.at[1][0], -x.at[1][1]}}});
      } else {
        Fragment x[1];
        vectors.load(top, problem.alpha, x);
        vectors.store(top, triangle.multiply(x[0], rest[0]));
        triangle.advance(rest, x[0]);
      }
    }
  }
};

template <Scalar T, int Order, Action Act>
void launch(Queue& queue, const Triangular<T>& problem) {
  const Index strips = ceil_div<Index>(problem.width(), strip_width);
  const auto groups = narrow<unsigned>(ceil_div<Index>(strips, most_warps));
  // Warps with no strip still help to fetch a large triangle.
  const Index warps = greater(ceil_div<Index>(strips, groups), problem.order() / 32);
  for (const auto [first, count] : slices(problem.B.count, groups)) {
    simt::launch(queue,
                 {count * groups, static_cast<int>(warps) * simt::warp_size,
                  strip_shared_bytes<T>(problem.order())},
                 StripsKernel<T, Order, Act>{problem, first, groups});
  }
}

}  // namespace

template <Scalar T>
void sweep_strips(Queue& queue, int variant, const Triangular<T>& problem) {
  if (problem.action == Action::multiply) {
    launch<T, strip_multiply_order, Action::multiply>(queue, problem);
    return;
  }
  simt::with_variant<strip_orders<T>.size()>(variant, [&](auto index) {
    launch<T, strip_orders<T>[decltype(index)::value], Action::solve>(queue, problem);
  });
}

#define TEPHRA_INSTANTIATE(T) template void sweep_strips(Queue&, int, const Triangular<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
