// The GPU vendor's own routines, as rivals to time. Nothing here may be called on the host back
// end. Without CUDA the macros name nothing, so the code that uses them needs no second form.
#pragma once

#include <magma_v2.h>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "testing/frame/family.hpp"

#if defined(MAGMA_HAVE_CUDA)
#include <cusolverDn.h>

/// The member for the variable `type`. Calling it throws if the vendor's library refuses.
#define VENDOR(in_s, in_d, in_c, in_z) \
  ::tephra::testing::vendor::checked(FAMILY(in_s, in_d, in_c, in_z), type)
#else
#define VENDOR(in_s, in_d, in_c, in_z) \
  ::tephra::testing::vendor::Absent {  \
    type                               \
  }
#endif

#define CUBLAS_AS(real, complex) \
  VENDOR(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)
#define CUSOLVER_AS(real, complex) \
  VENDOR(cusolverDnS##real, cusolverDnD##real, cusolverDnC##complex, cusolverDnZ##complex)
#define CUBLAS(name) CUBLAS_AS(name, name)
#define CUSOLVER(name) CUSOLVER_AS(name, name)

/// One of cuSOLVER's routines that take the type as an argument.
#define CUSOLVER_X(name) \
  VENDOR(cusolverDnX##name, cusolverDnX##name, cusolverDnX##name, cusolverDnX##name)

struct cusolverDnContext;

namespace tephra::testing::vendor {

using Blas = cublasHandle_t;
using Solver = cusolverDnContext*;

/// The vendor's pivots are ints. A build with wider ones offers no rival that takes them.
inline constexpr bool shares_pivots = sizeof(Info) == sizeof(int);

inline int* as_ints(void* pivots) {
  return static_cast<int*>(pivots);
}

/// Throws std::runtime_error unless `status` is 0, which is success in all of CUDA's libraries.
void require(int status, const char* call);

template <class Member>
struct Checked {
  Member member;
  const char* symbol;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    require(member(arguments...), symbol);
  }
};

template <class Routines>
Checked<typename Routines::Member> checked(const Routines& family, Type type) {
  return {family[type], family.symbols[place_of(type)]};
}

struct Absent {
  Type type;

  template <class... Arguments>
  void operator()(Arguments... /*arguments*/) const {}
};

/// The argument by which the routines of CUSOLVER_X know the type.
inline auto data_type([[maybe_unused]] Type type) {
#if defined(MAGMA_HAVE_CUDA)
  return std::array{CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F}[place_of(type)];
#else
  return 0;
#endif
}

/// One way to solve a problem. It owns the handles and workspace that it needs.
struct Rival {
  std::string name;
  std::function<void()> enqueue;
};

using Rivals = std::vector<Rival>;

/// Waits for every stream of the current device. Throws if a kernel has failed.
void wait_for_gpu();

/// The queue's cuBLAS handle. It is null on every back end but CUDA.
Blas blas_of(magma_queue_t queue);

/// Captures what `work` puts on the queue in a CUDA graph, and returns what launches that.
std::function<void()> capture(magma_queue_t queue, const std::function<void()>& work);

/// The workspace of a call. Older routines count it in elements.
struct Needs {
  int elements = 0;
  std::size_t device_bytes = 0;
  std::size_t host_bytes = 0;
};

/// A stream's handles and workspace.
struct Lane {
  Solver solver;
  Blas blas;
  Address work;
  void* host_work;
  Needs size;
  int* info;  ///< On the device.
};

/// Sets the sizes that matrix b needs.
using Query = std::function<void(Solver, Index b, Needs&)>;

/// Collects the ways in which the vendor can solve a problem of `count` matrices.
class Offers {
 public:
  Offers(Type type, Index count, magma_queue_t queue) : type_(type), count_(count), queue_(queue) {}

  /// One call for all matrices, with a device array of an int for each and one more.
  void cublas(const std::function<void(Blas, int* statuses)>& call);
  void cusolver(const std::function<void(Solver, int* statuses)>& call);

  /// A call for each matrix, on the queue's stream.
  void cublas_loop(const std::function<void(Blas, Index b)>& call);

  /// A call for each matrix, on 8 streams; none for more than 128 matrices. Each of the queries is
  /// put to each matrix.
  void cusolver_loop(const std::vector<Query>& queries,
                     const std::function<void(const Lane&, Index b)>& call);

  [[nodiscard]] const Rivals& rivals() const { return rivals_; }

 private:
  Type type_;
  Index count_;
  magma_queue_t queue_;
  Rivals rivals_;
};

}  // namespace tephra::testing::vendor
