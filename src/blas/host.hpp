// The batched BLAS of the host back end, for problems that are not empty.
#pragma once

#include "magmablas/blas/product.hpp"
#include "magmablas/blas/triangular.hpp"

namespace tephra::blas {

template <Scalar T>
void multiply_on_host(const Product<T>& product);

/// alpha is not zero.
template <Scalar T>
void sweep_on_host(const Triangular<T>& problem);

}  // namespace tephra::blas
