#include "testing/bench/workload.hpp"

#include <stdexcept>

#include "magmablas/auxiliary/pointers.hpp"
#include "src/api/on_queue.hpp"
#include "testing/frame/generate.hpp"

namespace tephra::testing {

template <Scalar T>
Workload<T>::Workload(magma_queue_t queue, Index capacity)
    : queue_(queue),
      capacity_(capacity),
      input_(capacity * sizeof(T)),
      matrices_(capacity * sizeof(T)),
      taus_(capacity * sizeof(T)),
      pointers_(2 * most_matrices * sizeof(T*)),
      info_(most_matrices * sizeof(Info)) {
  // The numbers repeat with a prime period, which no two columns of a matrix can lie apart.
  constexpr Index period = 4'194'301;
  std::vector<T> numbers(period);
  generate(HostMatrix<T>{numbers.data(), period, 1, period}, MatrixKind::rands, 1);
  for (const auto [first, size] : Blocks{capacity, period}) {
    magma_setvector(narrow<magma_int_t>(size), sizeof(T), numbers.data(), 1, input_.as<T>() + first,
                    1, queue);
  }
}

template <Scalar T>
bool Workload<T>::holds(Index m, Index n, Index count) const {
  return m * n * count <= capacity_ && count <= most_matrices;
}

template <Scalar T>
void Workload<T>::reshape(Index m, Index n, Index count) {
  if (!holds(m, n, count)) {
    throw std::invalid_argument("the batch is too large for the benchmark");
  }
  const Index k = lesser(m, n);
  T** const pointers = pointers_.as<T*>();
  set_pointers(*queue_, pointers, matrices_.as<T>(), m * n, count);
  set_pointers(*queue_, pointers + count, taus_.as<T>(), k, count);
  A_ = Batch<T>::from_pointers(pointers, m, n, m, count);
  tau_ = Batch<T>::from_pointers(pointers + count, k, 1, k, count);
}

template <Scalar T>
void Workload<T>::restore() const {
  magma_copyvector(narrow<magma_int_t>(A_.rows * A_.cols * A_.count), sizeof(T), input_.as<T>(), 1,
                   matrices_.as<T>(), 1, queue_);
}

template <Scalar T>
std::vector<T> Workload<T>::download(const DeviceBuffer& from, Index first, Index size) const {
  std::vector<T> values(size);
  magma_getvector(narrow<magma_int_t>(size), sizeof(T), from.as<T>() + first, 1, values.data(), 1,
                  queue_);
  return values;
}

template <Scalar T>
QrErrors Workload<T>::errors() const {
  const Index size = A_.rows * A_.cols;
  const auto view = [&](const std::vector<T>& values) {
    return HostMatrix<const T>{values.data(), A_.rows, A_.cols, A_.ld};
  };
  const auto keep_worse = [](double& worst, double error) {
    worst = error <= worst || worst != worst ? worst : error;
  };
  QrErrors worst{0, 0};
  for (const Index b : {Index{0}, A_.count / 2, A_.count - 1}) {
    const QrErrors found =
        qr_errors(view(download(input_, b * size, size)), view(download(matrices_, b * size, size)),
                  download(taus_, b * tau_.rows, tau_.rows).data());
    keep_worse(worst.residual, found.residual);
    keep_worse(worst.orthogonality, found.orthogonality);
  }
  return worst;
}

#define TEPHRA_INSTANTIATE(T) template class Workload<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::testing
