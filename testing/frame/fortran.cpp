#include "testing/frame/fortran.hpp"

#include <stdexcept>
#include <vector>

namespace tephra::testing::fortran {

Argument::Argument(Type /*type*/, Index size) : held_{.size = static_cast<Info>(size)} {
  if (!std::in_range<Info>(size)) {
    throw std::length_error("a size exceeds LAPACK's integers");
  }
}

Argument::Argument(Type type, Value scalar) {
  AnyMatrix{type, {&held_}, 1, 1, 1}.set(0, 0, scalar);
}

Argument::Argument(Type type, Op op)
    : held_{.option = static_cast<char>(op == Op::adjoint && is_real(type) ? Op::transpose : op)} {}

Info accepted(Info info) {
  if (info < 0) {
    throw std::invalid_argument("LAPACK refused an argument");
  }
  return info;
}

Work workspace(Type type, Index cols) {
  constexpr Index widest_block = 64;
  thread_local std::vector<char> work;
  const Index size = widest_block * (cols + 1);
  if (std::ssize(work) < size * size_of(type)) {
    work.resize(size * size_of(type));
  }
  return {{work.data()}, size};
}

}  // namespace tephra::testing::fortran
