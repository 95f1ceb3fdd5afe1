// The CPU's BLAS and LAPACK, called with the arguments in their manuals, passed by value. Unlike
// the library's own way to them, this goes straight to the linker's symbols.
//
//   FORTRAN(potrf, potrf)
//   fortran::potrf.with_info(type, uplo, A.rows, A.data, A.ld);
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "control/core/options.hpp"
#include "testing/frame/untyped.hpp"

/// Defines fortran::`name`. It goes in the namespace tephra::testing.
#define FORTRAN_NAMES(name, in_s, in_d, in_c, in_z)            \
  namespace fortran {                                          \
  extern "C" void in_s##_(), in_d##_(), in_c##_(), in_z##_();  \
  constexpr Family name{{in_s##_, in_d##_, in_c##_, in_z##_}}; \
  }

/// The same for s`real`, d`real`, c`complex` and z`complex`, under the last name.
#define FORTRAN(real, complex) FORTRAN_NAMES(complex, s##real, d##real, c##complex, z##complex)

namespace tephra::testing::fortran {

/// Holds a value until the end of the call that gets its address. A real routine gets the transpose
/// for the adjoint. Throws std::length_error for a size beyond LAPACK's integers.
class Argument {
 public:
  Argument(Type type, Index size);
  Argument(Type type, Value scalar);
  Argument(Type type, Op op);
  Argument(Type /*type*/, const void* pointer) : pointer_(pointer) {}
  Argument(Type /*type*/, Address address) : pointer_(address.pointer) {}
  template <class Option>
    requires std::is_enum_v<Option>
  Argument(Type /*type*/, Option option) : held_{.option = static_cast<char>(option)} {}
  Argument(const Argument&) = delete;

  [[nodiscard]] const void* address() const { return pointer_; }

 private:
  union {
    char option;
    Info size;
    Value scalar;
  } held_{};
  const void* pointer_ = &held_;
};

/// Returns `info`, and throws std::invalid_argument if it is negative.
Info accepted(Info info);

struct Family {
  std::array<void (*)(), 4> members;

  template <class... Values>
  void operator()(Type type, Values... values) const {
    constexpr std::size_t options = (std::is_enum_v<Values> + ...);
    call(members[place_of(type)], std::make_index_sequence<options>{},
         Argument(type, values).address()...);
  }

  /// For a routine that ends in `info`, which this adds and returns.
  template <class... Values>
  Info with_info(Type type, Values... values) const {
    Info info = 0;
    (*this)(type, values..., &info);
    return accepted(info);
  }

 private:
  /// Fortran takes the length of each option after the other arguments.
  template <std::size_t... Options, class... Pointers>
  static void call(void (*routine)(), std::index_sequence<Options...> /*options*/,
                   Pointers... pointers) {
    using Typed = void(Pointers..., decltype(Options)...);
    reinterpret_cast<Typed*>(routine)(pointers..., (Options * 0 + 1)...);
  }
};

/// LAPACK wants a positive leading dimension even of an empty matrix.
template <class T>
Index ld(HostMatrix<T> A) {
  return greater<Index>(A.ld, 1);
}

struct Work {
  Address data;
  Index size;
};

/// This thread's room for blocked updates of `cols` columns. It is kept so that timings hold no
/// allocation.
Work workspace(Type type, Index cols);

}  // namespace tephra::testing::fortran
