// From a Fortran symbol to a handler that reads like C, or else to the next library's routine.
#pragma once

#include <atomic>
#include <cctype>
#include <type_traits>
#include <utility>

#include "control/vendor/fortran.hpp"

namespace tephra::interpose {

using fortran::Int;

/// One exported routine. Those that have been called form a list, for the report.
struct Symbol {
  explicit Symbol(const char* symbol);

  const char* name;
  void (*next)();
  const Symbol* earlier = nullptr;
  std::atomic<long> taken = 0;
  std::atomic<long> passed = 0;
};

/// Set while a thread is in a handler, whose CPU panels may call these symbols again.
inline thread_local bool inside = false;

/// A Fortran argument as a handler's parameter: an array, or a value. Options come in either case.
template <class Parameter>
Parameter received(void* address) {
  if constexpr (std::is_pointer_v<Parameter>) {
    return static_cast<Parameter>(address);
  } else if constexpr (std::is_enum_v<Parameter>) {
    return static_cast<Parameter>(std::toupper(*static_cast<unsigned char*>(address)));
  } else {
    return *static_cast<Parameter*>(address);
  }
}

/// A handler returns false, or throws, only if it has changed nothing. The next library then gets
/// the call, and so deals with workspace queries and reports illegal arguments in its own words.
template <class... Parameters, class... Addresses>
void dispatch(Symbol& symbol, bool (*handler)(Parameters...), Addresses... addresses) {
  bool taken = false;
  if (!inside) {
    inside = true;
    ignoring_failure([&] { taken = handler(received<Parameters>(addresses)...); });
    inside = false;
    (taken ? symbol.taken : symbol.passed).fetch_add(1, std::memory_order_relaxed);
  }
  if (!taken) {
    constexpr std::size_t options = (std::is_enum_v<Parameters> + ...);
    fortran::invoke(symbol.next, std::make_index_sequence<options>{}, addresses...);
  }
}

}  // namespace tephra::interpose

#define TEPHRA_5(X) X(a), X(b), X(c), X(d), X(e)
#define TEPHRA_6(X) TEPHRA_5(X), X(f)
#define TEPHRA_8(X) TEPHRA_6(X), X(g), X(h)
#define TEPHRA_9(X) TEPHRA_8(X), X(i)
#define TEPHRA_10(X) TEPHRA_9(X), X(j)
#define TEPHRA_11(X) TEPHRA_10(X), X(k)
#define TEPHRA_13(X) TEPHRA_11(X), X(l), X(m)
#define TEPHRA_PARAMETER(name) void* name
#define TEPHRA_ARGUMENT(name) name

/// Exports the routine `letter``name` of `arity` arguments, with `name`<T> as its handler.
#define TEPHRA_INTERPOSE(letter, T, name, arity)                                    \
  extern "C" TEPHRA_EXPORT void letter##name##_(TEPHRA_##arity(TEPHRA_PARAMETER)) { \
    static Symbol symbol(#letter #name "_");                                        \
    dispatch(symbol, name<T>, TEPHRA_##arity(TEPHRA_ARGUMENT));                     \
  }

#define TEPHRA_INTERPOSE_COMPLEX(name, arity)      \
  TEPHRA_INTERPOSE(c, Complex<float>, name, arity) \
  TEPHRA_INTERPOSE(z, Complex<double>, name, arity)

#define TEPHRA_INTERPOSE_ALL(name, arity)  \
  TEPHRA_INTERPOSE(s, float, name, arity)  \
  TEPHRA_INTERPOSE(d, double, name, arity) \
  TEPHRA_INTERPOSE_COMPLEX(name, arity)
