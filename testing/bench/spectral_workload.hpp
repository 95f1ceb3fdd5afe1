// One problem of bench_spectral: its matrices, our call, and cuSOLVER's with the copies.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/matrices.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/spectral_calls.hpp"
#include "testing/frame/spectral_check.hpp"
#include "testing/frame/spectral_rivals.hpp"

namespace tephra::testing::spectra {

class Workload {
 public:
  /// Throws std::invalid_argument unless `name` is a routine, and perhaps a + and a variant.
  Workload(const std::string& name, Info n, magma_queue_t queue)
      : type(static_cast<Type>(one_of(name.substr(0, 1), {"s", "d", "c", "z"}).front())),
        routine_(one_of(name.substr(1, name.find('+') - 1),
                        {"syevd", "syevd_gpu", "sygvd", "gesvd", "geev"})),
        variant_(one_of(name.substr(1 + routine_.size()), {"", "+values", "+left", "+singular"})),
        n_(n),
        queue_(queue) {
    for_each_column(n, [&](Index j) {
      const bool zero = variant_ == "+singular" && j % 2 == 1;
      const AnyMatrix column = input_.host.sub(0, j, n_, 1);
      TYPED(generate<T>(column, zero ? MatrixKind::zero : MatrixKind::rands, j));
    });
  }

  [[nodiscard]] Info order() const { return n_; }

  /// Also touches every page of the results, which a first run would otherwise pay for.
  void restore() {
    for (const Array* array : {&A_, &B_, &left_, &right_}) {
      for_each_column(array->host.cols, [&](Index j) {
        std::memcpy(array->host.column(j), input_.host.column(j), n_ * size_of(type));
      });
    }
    for (Index i = 0; i < B_.host.cols; ++i) {
      B_.host.set(i, i, 2.0 * n_);
    }
    if (routine_ == "syevd_gpu") {
      A_.upload(queue_);
    }
  }

  void solve() { vendor::require(call(), routine_.c_str()); }

  /// Empty if cuSOLVER has no such routine. It finds no left vectors.
  [[nodiscard]] std::function<void()> rival() {
    vendor::Offers offers(type, 1, queue_);
    const vendor::SpectralRivals rivals(offers, type);
    if (routine_ == "gesvd") {
      rivals.gesvd(A_.device(), w_.device().data, left_.device(), right_.device());
    } else if (routine_ == "geev") {
      rivals.geev(A_.device(), w_.device().data, right_.device());
    } else if (routine_ == "sygvd") {
      rivals.hegvd(1, vectors_, Uplo::lower, A_.device(), B_.device(), w_.device().data);
    } else {
      rivals.heevd(vectors_, Uplo::lower, A_.device(), w_.device().data);
    }
    if (offers.rivals().empty()) {
      return {};
    }
    return [this, rival = offers.rivals().front()] { with_copies(rival.enqueue); };
  }

  /// The real parts of what the last run found, in ascending order.
  [[nodiscard]] std::vector<double> values() const {
    const AnyMatrix w{routine_ == "geev" ? type : real_of(type), w_.host.data, n_, 1, n_};
    std::vector<double> parts(n_);
    for (Index i = 0; i < n_; ++i) {
      parts[i] = w(i, 0).re;
    }
    std::ranges::sort(parts);
    return parts;
  }

  /// Whether these can be the input's singular values, by the sum of their squares.
  [[nodiscard]] bool has_norm_of(const std::vector<double>& singular_values) const {
    const double squares = std::pow(norm(input_.host), 2);
    const double found = std::inner_product(singular_values.begin(), singular_values.end(),
                                            singular_values.begin(), 0.0);
    return std::abs(found / squares - 1) <= n_ * epsilon_of(type);
  }

  const Type type;

 private:
  /// A matrix in pageable memory, with a twin on the device once that is asked for.
  class Array {
   public:
    Array(Type element, Info rows, Info cols)
        : bytes_(Index{rows} * cols * size_of(element)),
          elements_(std::make_unique_for_overwrite<char[]>(bytes_)),
          host{element, {elements_.get()}, rows, cols, rows} {}

    AnyMatrix device() { return {host.type, {twin().as<void>()}, host.rows, host.cols, host.ld}; }
    void upload(magma_queue_t queue) { twin().upload(elements_.get(), queue); }
    void download(magma_queue_t queue) { twin().download(elements_.get(), queue); }

   private:
    const DeviceBuffer& twin() { return twin_ ? *twin_ : twin_.emplace(bytes_); }

    Index bytes_;
    std::unique_ptr<char[]> elements_;
    std::optional<DeviceBuffer> twin_;

   public:
    const AnyMatrix host;
  };

  static std::string one_of(const std::string& word, std::initializer_list<const char*> choices) {
    if (std::find(choices.begin(), choices.end(), word) == choices.end()) {
      throw std::invalid_argument("'" + word + "' is not among the choices");
    }
    return word;
  }

  /// OpenMP's threads go on spinning after a loop, and would hold up a small problem on the CPU.
  static void for_each_column(Index count, const std::function<void(Index)>& work) {
    if (count > 2048) {
      for_each_matrix(count, work);
      return;
    }
    for (Index j = 0; j < count; ++j) {
      work(j);
    }
  }

  int call() {
    const Address w = w_.host.data;
    if (routine_ == "gesvd") {
      const magma_vec_t job = vectors_ ? MagmaSomeVec : MagmaNoVec;
      return gesvd(job, job, A_.host, w, left_.host, right_.host);
    }
    if (routine_ == "geev") {
      return geev(A_.host, w, left_.host, right_.host);
    }
    const magma_vec_t job = job_for(vectors_);
    if (routine_ == "sygvd") {
      return HERMITIAN_CALL(gvd, 1, job, Uplo::lower, n_, A_.host.data, n_, B_.host.data, n_, w);
    }
    return routine_ == "syevd" ? HERMITIAN_CALL(evd, job, Uplo::lower, n_, A_.host.data, n_, w)
                               : HERMITIAN_CALL(evd_gpu, job, Uplo::lower, n_, A_.device().data, n_,
                                                w, no_array, n_);
  }

  void with_copies(const std::function<void()>& enqueue) {
    const bool on_host = routine_ != "syevd_gpu";
    if (on_host) {
      A_.upload(queue_);
      B_.upload(queue_);
    }
    enqueue();
    vendor::wait_for_gpu();
    w_.download(queue_);
    B_.download(queue_);
    right_.download(queue_);
    if (routine_ == "gesvd") {
      left_.download(queue_);
    } else if (routine_ != "geev" && on_host && vectors_) {
      A_.download(queue_);
    }
  }

  const std::string routine_;
  const std::string variant_;
  const Info n_;
  magma_queue_t queue_;
  const bool vectors_ = variant_ != "+values";
  Array input_{type, n_, n_};
  Array A_{type, n_, n_};
  Array B_{type, n_, routine_ == "sygvd" ? n_ : 0};
  Array left_{type, n_, (routine_ == "gesvd" && vectors_) || variant_ == "+left" ? n_ : 0};
  Array right_{type, n_, routine_.starts_with("ge") && vectors_ ? n_ : 0};
  Array w_{type, n_, 2};
};

}  // namespace tephra::testing::spectra
