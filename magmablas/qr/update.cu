// The update takes two launches: one for V^H V, and one that reads C for W = V^H C, solves for Y
// in registers, and reads C again for C += V Y. A small batch is cut into slabs of rows as well.
// Then the first launch takes W too, and a third, between them, adds up the slabs.
#include "magmablas/qr/update.hpp"

#include "magmablas/auxiliary/for_each.hpp"
#include "magmablas/qr/gram.hpp"
#include "magmablas/qr/operands.hpp"
#include "magmablas/qr/reflector_stream.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {
namespace {

/// Deals out a batch: a warp gets a strip, a block a group of strips within one slab of a matrix.
struct Partition {
  struct Share {
    Index matrix;
    int slab;
    Slab rows;
    Index first_col;
  };

  Partition(Index m, Index n, int most_slabs)
      : rows(narrow<int>(m + Slab::granule) - Slab::granule),  // The last chunk overhangs.
        slab_rows(round_up(static_cast<int>(ceil_div<Index>(m, most_slabs)), Slab::granule)),
        slabs(static_cast<int>(ceil_div<Index>(m, slab_rows))),
        groups(narrow<int>(ceil_div<Index>(n, Index{update_strip} * update_max_warps))),
        warps(static_cast<int>(ceil_div<Index>(n, Index{update_strip} * groups))) {}

  [[nodiscard]] simt::Grid grid(Index count, std::size_t shared) const {
    return {count * slabs * groups, warps * simt::warp_size, shared};
  }

  /// Blocks that read the same rows of V are neighbours, so that they meet in the cache.
  [[nodiscard]] TEPHRA_DEVICE Share share() const {
    const int group = simt::block_index() % groups;
    const int slab = simt::block_index() / groups % slabs;
    return {simt::block_index() / groups / slabs,
            slab,
            {slab * slab_rows, slab * slab_rows + lesser(slab_rows, rows - slab * slab_rows)},
            (Index{group} * warps + simt::warp_index()) * update_strip};
  }

  int rows;
  int slab_rows;
  int slabs;
  int groups;
  int warps;
};

template <Scalar T, int Width>
struct UpdateLimits {
  static constexpr int max_threads = update_max_warps * simt::warp_size;
  static constexpr int min_blocks = sizeof(T) == 4 || Width == 16 ? 3 : 2;
};

/// W = V^H [V C] for each slab. W's width says whether C is included.
template <Scalar T, int Width>
struct ProjectKernel : UpdateLimits<T, Width> {
  using Stream = ReflectorStream<T, Width>;

  Partition partition;
  Batch<T> V;
  Batch<T> C;
  Batch<T> W;

  TEPHRA_DEVICE void operator()() const {
    const auto [b, slab, rows, first_col] = partition.share();
    const Matrix<T> reflectors = simt::resolve(V, b);
    if (reflectors.cols == 0) {
      return;
    }
    const bool of_v = first_col < Width;
    const Strip<T> strip(of_v ? reflectors : simt::resolve(C, b),
                         of_v ? first_col : first_col - Width, of_v);

    typename Stream::Coefficients sums = {};
    simt::shared<Stream>().project(reflectors, rows, strip, sums);

    const Strip<T> result(simt::resolve(W, b * partition.slabs + slab), first_col);
    TEPHRA_UNROLL
    for (int n = 0; n < Width / 8; ++n) {
      if (!of_v || 8 * n >= first_col) {  // Of V^H V, only the lower triangle is needed.
        result.store(8 * n, {simt::convert<T>(sums[n])});
      }
    }
  }
};

/// Adds each matrix's slabs of W into its first.
template <Scalar T>
struct AddSlabs {
  T* W;
  Index stride;
  int size;  ///< Of what the slabs have written.
  int width;
  int slabs;

  TEPHRA_DEVICE void operator()(Index e) const {
    const int element = static_cast<int>(e % size);
    const int col = element / width;
    if (col < width && element % width < col / update_strip * update_strip) {
      return;
    }
    T* const terms = W + e / size * stride * slabs + element;
    T sum = terms[0];
    for (int slab = 1; slab < slabs; ++slab) {
      sum += terms[slab * stride];
    }
    terms[0] = sum;
  }
};

/// W = V^H I, beside V^H V. It is taken before any slab overwrites the top of V.
template <Scalar T>
struct ProjectIdentity {
  Batch<T> V;
  Batch<T> W;

  TEPHRA_DEVICE void operator()(Index e) const {
    const Index i = e % W.rows;
    const Index j = e / W.rows % W.cols;
    const Index b = e / W.rows / W.cols;
    const bool inside = j < V.cols;
    W.uniform(b)(i, j) = inside && i < j ? conj(V.uniform(b)(j, i)) : T(inside && i == j ? 1 : 0);
  }
};

/// `Operand` says what C stands for: itself, its adjoint, or the identity.
template <Scalar T, int Width, class Operand>
struct ApplyKernel : UpdateLimits<T, Width> {
  using Stream = ReflectorStream<T, Width>;
  struct Shared {
    Stream stream;
    Gram<T, Width> gram;
  };

  Partition partition;
  Batch<T> V;
  Batch<T> tau;
  Batch<T> C;
  Batch<T> W;
  bool adjoint_q;

  TEPHRA_DEVICE void operator()() const {
    constexpr bool forms_q = std::is_same_v<Operand, IdentityStrip<T>>;
    auto& [stream, gram] = simt::shared<Shared>();
    const auto [b, slab, rows, first_col] = partition.share();
    const Matrix<T> reflectors = simt::resolve(V, b);
    if (reflectors.cols == 0) {
      return;
    }
    const Matrix<T> products = simt::resolve(W, b);
    const Operand strip(simt::resolve(C, b), first_col);
    gram.fetch(products, simt::resolve(tau, b).data, lesser(reflectors.rows, reflectors.cols));

    typename Stream::Coefficients sums = {};
    if (!forms_q && products.cols == Width) {
      stream.project(reflectors, rows, strip, sums);
    } else {
      simt::Fragment<T> stored[Width / 8];
      Strip<T>(products, Width + first_col).load(0, stored);
      TEPHRA_UNROLL
      for (int n = 0; n < Width / 8; ++n) {
        sums[n] = simt::convert<simt::Wide<T>>(stored[n]);
      }
      simt::wait_copies();
      simt::sync_block();
    }
    gram.invert_diagonal();
    simt::sync_block();
    stream.prepare_to_expand(reflectors, rows);
    if (!forms_q && adjoint_q) {
      gram.template solve<true>(sums);
    } else {
      gram.template solve<false>(sums);
    }
    stream.expand(reflectors, rows, sums, strip);
  }
};

/// Fills W with V^H [V C], and returns the view of it that has a matrix for each of the batch's.
template <Scalar T, int Width>
Batch<T> project(Queue& queue, int slabs, Batch<T> V, Batch<T> C, Batch<T> W) {
  using Kernel = ProjectKernel<T, Width>;
  const Partition partition(V.rows, W.cols, slabs);
  simt::launch(queue, partition.grid(V.count, sizeof(typename Kernel::Stream)),
               Kernel{{}, partition, V, C, W});
  if (partition.slabs > 1) {
    const int size = narrow<int>(W.rows * W.cols);
    for_each(queue, V.count * size, AddSlabs<T>{W.base, W.stride, size, Width, partition.slabs});
  }
  W.stride *= partition.slabs;
  return W;
}

template <int Width, class Operand, Scalar T>
void apply(Queue& queue, const Partition& partition, Batch<T> V, Batch<T> tau, Batch<T> C,
           Batch<T> W, bool adjoint_q) {
  using Kernel = ApplyKernel<T, Width, Operand>;
  simt::launch(queue, partition.grid(V.count, sizeof(typename Kernel::Shared)),
               Kernel{{}, partition, V, tau, C, W, adjoint_q});
}

}  // namespace

template <Scalar T>
void apply_reflectors(Queue& queue, const UpdateShape& shape, Side side, Op op, Batch<T> V,
                      Batch<T> tau, Batch<T> C, Batch<T> W) {
  static_assert(update_strip == Strip<T>::width);
  simt::with_variant<update_widths<T>.size()>(shape.variant, [&](auto index) {
    constexpr int width = update_widths<T>[decltype(index)::value];
    W = project<T, width>(queue, shape.slabs, V, C, W);
    if (side == Side::left) {
      apply<width, Strip<T>>(queue, {V.rows, C.cols, shape.slice_c ? shape.slabs : 1}, V, tau, C, W,
                             op != Op::none);
    } else {
      apply<width, AdjointStrip<T>>(queue, {V.rows, C.rows, 1}, V, tau, C, W, op == Op::none);
    }
  });
}

template <Scalar T>
void expand_reflectors(Queue& queue, const UpdateShape& shape, Batch<T> V, Batch<T> tau,
                       Batch<T> W) {
  simt::with_variant<update_widths<T>.size()>(shape.variant, [&](auto index) {
    constexpr int width = update_widths<T>[decltype(index)::value];
    // One block takes all the columns of a slab, so each chunk is read before it is overwritten.
    static_assert(width <= update_max_warps * update_strip);
    W.stride = project<T, width>(queue, shape.slabs, V, V, W.sub(0, 0, width, width)).stride;
    const Batch<T> top = W.tail(0, width);
    for_each(queue, V.count * top.rows * top.cols, ProjectIdentity<T>{V, top});
    apply<width, IdentityStrip<T>>(queue, {V.rows, V.cols, shape.slabs}, V, tau, V, W, false);
  });
}

#define TEPHRA_INSTANTIATE(T)                                                              \
  template void apply_reflectors(Queue&, const UpdateShape&, Side, Op, Batch<T>, Batch<T>, \
                                 Batch<T>, Batch<T>);                                      \
  template void expand_reflectors(Queue&, const UpdateShape&, Batch<T>, Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
