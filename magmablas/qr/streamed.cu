// Blocks take slabs of rows, and each sum over a column ends with a launch: the blocks leave their
// terms in records, and all blocks of the next launch add them up alike. The launches take turns:
//
//   Measure j   applies reflector j - 1, and sums the squares of column j;
//   Reflect j   turns column j into reflector j, and sums its products with the later columns.
#include "magmablas/qr/streamed.hpp"

#include "magmablas/qr/householder.hpp"
#include "magmablas/simt/reduce.hpp"

namespace tephra::qr {
namespace {

/// The columns of a record. Squares are summed as they are, and scaled both ways by Range::rescue.
enum Field : std::uint8_t { pivot, squares_down, squares_plain, squares_up, products };

template <Scalar T>
struct SlabKernel {
  static constexpr int max_threads = 128;
  static constexpr int min_blocks = 4;
  static constexpr int warps = max_threads / simt::warp_size;

  struct Shared {
    T of_warp[warps][streamed_width];
  };

  Batch<T> panels;
  Batch<T> tau;
  Batch<T> records;
  int column;

  [[nodiscard]] TEPHRA_DEVICE Index matrix() const { return simt::block_index() / slabs(); }
  [[nodiscard]] TEPHRA_DEVICE int slabs() const { return static_cast<int>(records.rows); }
  [[nodiscard]] TEPHRA_DEVICE int slab() const { return simt::block_index() % slabs(); }

  /// Calls `visit(i)` for this thread's rows in [top, end). A slab is every slabs()-th run.
  template <class Visit>
  TEPHRA_DEVICE void for_rows(Index top, Index end, Visit visit) const {
    const Index step = Index{slabs()} * max_threads;
    for (Index i = Index{slab()} * max_threads + simt::thread_index(); i < end; i += step) {
      if (i >= top) {
        visit(i);
      }
    }
  }

  /// Records the block's sums of `terms`, from field `first` on.
  template <int N>
  TEPHRA_DEVICE void record(Field first, T (&terms)[N]) const {
    auto& of_warp = simt::shared<Shared>().of_warp;
    simt::sum_each<simt::warp_size, 0>(terms);
    if (simt::lane_index() == 0) {
      TEPHRA_UNROLL
      for (int c = 0; c < N; ++c) {
        of_warp[simt::warp_index()][c] = terms[c];
      }
    }
    simt::sync_block();
    if (const int c = simt::thread_index(); c < N) {
      T sum(0);
      for (const auto& sums : of_warp) {
        sum += sums[c];
      }
      records[matrix()](slab(), first + c) = sum;
    }
  }

  /// The sums over all slabs of what the last launch recorded.
  template <int N>
  TEPHRA_DEVICE void recall(Field first, T (&sums)[N]) const {
    const Matrix<T> all = simt::resolve(records, matrix());
    for (int s = simt::lane_index(); s < slabs(); s += simt::warp_size) {
      TEPHRA_UNROLL
      for (int c = 0; c < N; ++c) {
        sums[c] += all(s, first + c);
      }
    }
    simt::sum_each<simt::warp_size, 0>(sums);
  }
};

template <Scalar T>
struct MeasureKernel : SlabKernel<T> {
  TEPHRA_DEVICE void operator()() const {
    const int j = this->column;
    const Matrix<T> A = simt::resolve(this->panels, this->matrix());
    const Real<T> up = simt::power_of_two<Real<T>>(Range<T>::rescue);
    const Real<T> down = simt::power_of_two<Real<T>>(-Range<T>::rescue);

    T w[streamed_width] = {};
    T minus_tau(0);
    if (j > 0 && j <= lesser(A.rows, A.cols)) {
      this->recall(products, w);
      minus_tau = -conj(this->tau[this->matrix()](j - 1, 0));
    }

    T sums[products] = {};
    this->for_rows(j - 1, j < A.cols ? A.rows : 0, [&](Index i) {
      T row[streamed_width];
      TEPHRA_UNROLL
      for (int c = 0; c < streamed_width; ++c) {
        row[c] = c == 0 || (j > 0 && j + c < A.cols) ? A(i, j + c) : T(0);
      }
      if (j > 0) {
        const T factor = i == j - 1 ? minus_tau : minus_tau * A(i, j - 1);
        TEPHRA_UNROLL
        for (int c = 0; c < streamed_width; ++c) {
          row[c] = mul_add(factor, w[c], row[c]);
          if (j + c < A.cols) {
            A(i, j + c) = row[c];
          }
        }
      }
      if (i == j) {
        sums[pivot] = row[0];
      } else if (i > j) {
        sums[squares_down] += abs2(row[0] * down);
        sums[squares_plain] += abs2(row[0]);
        sums[squares_up] += abs2(row[0] * up);
      }
    });
    this->record(pivot, sums);
  }
};

template <Scalar T>
struct ReflectKernel : SlabKernel<T> {
  TEPHRA_DEVICE void operator()() const {
    const int j = this->column;
    const Matrix<T> A = simt::resolve(this->panels, this->matrix());

    T sums[products] = {};
    this->recall(pivot, sums);
    const int e = rescue_exponent(real(sums[squares_plain]));
    const T squares = e == 0 ? sums[squares_plain] : e > 0 ? sums[squares_up] : sums[squares_down];
    const Reflector<T> h = scaled_reflector(sums[pivot], real(squares), e);
    const Real<T> rescue = simt::power_of_two<Real<T>>(e);

    T w[streamed_width] = {};
    this->for_rows(j, j < A.cols ? A.rows : 0, [&](Index i) {
      const T v = i == j ? T(1) : A(i, j) * rescue * h.scale;
      TEPHRA_UNROLL
      for (int c = 0; c < streamed_width - 1; ++c) {
        w[c] = mul_add(conj(v), j + 1 + c < A.cols ? A(i, j + 1 + c) : T(0), w[c]);
      }
      A(i, j) = i == j ? T(h.beta) : v;
      if (i == j) {
        this->tau[this->matrix()](j, 0) = h.tau;
      }
    });
    this->record(products, w);
  }
};

}  // namespace

template <Scalar T>
void geqrf_streamed(Queue& queue, Batch<T> A, Batch<T> tau, Batch<T> records) {
  using Base = SlabKernel<T>;
  static_assert(products + streamed_width == streamed_record);
  const simt::Grid grid{A.count * records.rows, Base::max_threads, sizeof(typename Base::Shared)};
  for (int j = 0; j < A.cols && j <= tau.rows; ++j) {
    simt::launch(queue, grid, MeasureKernel<T>{{A, tau, records, j}});
    if (j < tau.rows) {
      simt::launch(queue, grid, ReflectKernel<T>{{A, tau, records, j}});
    }
  }
}

#define TEPHRA_INSTANTIATE(T) template void geqrf_streamed(Queue&, Batch<T>, Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
