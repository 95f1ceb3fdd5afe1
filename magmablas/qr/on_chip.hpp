// QR, and forming Q, for matrices that fit in the registers of one block, in a single launch.
#pragma once

#include <array>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/common/layout.hpp"

namespace tephra::qr {

/// The variants that are compiled, cheapest first. Those less than four threads deep are the
/// tiny ones, which pass through shared memory.
template <Scalar T>
inline constexpr auto on_chip_layouts = [] {
  // clang-format off
  if constexpr (sizeof(T) == 4) {
    return std::to_array<Layout>({
        {1, 1, 4, 4},   {1, 1, 8, 8},   {4, 2, 4, 8},   {4, 2, 6, 12},  {4, 4, 8, 8},
        {8, 4, 16, 4},  {4, 8, 12, 6},  {4, 8, 16, 8},  {8, 8, 16, 4},  {8, 8, 10, 10},
        {8, 8, 16, 8},  {16, 8, 16, 4}, {8, 16, 12, 6}, {8, 16, 16, 8}, {16, 8, 32, 4},
        {16, 16, 16, 4}});
  } else if constexpr (sizeof(T) == 8) {
    return std::to_array<Layout>({
        {1, 1, 4, 4},   {2, 2, 4, 4},  {4, 2, 4, 8},  {4, 4, 6, 6},   {4, 4, 8, 8},
        {16, 2, 8, 8},  {4, 8, 12, 6}, {8, 8, 8, 8},  {8, 16, 10, 5}, {8, 16, 16, 4},
        {8, 16, 12, 6}});
  } else {
    return std::to_array<Layout>({
        {1, 2, 4, 2}, {2, 2, 4, 4}, {4, 4, 4, 4}, {4, 8, 6, 3}, {4, 8, 8, 4}, {8, 8, 6, 6},
        {8, 16, 8, 4}});
  }
  // clang-format on
}();

/// The first variant that holds an m by n matrix, or -1.
template <Scalar T>
constexpr int on_chip_variant(Index m, Index n) {
  return first_that(on_chip_layouts<T>,
                    [=](Layout l) { return m <= l.height() && n <= l.width(); });
}

/// Reduces the first `tau.rows` columns of each matrix and applies their reflectors to the rest.
/// Zeroes `info` unless it is null.
template <Scalar T>
TEPHRA_EXPORT void geqrf_on_chip(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info);

/// Overwrites the `tau.rows` reflectors in each matrix with the leading columns of their product.
template <Scalar T>
TEPHRA_EXPORT void ungqr_on_chip(Queue& queue, int variant, Batch<T> A, Batch<T> tau);

}  // namespace tephra::qr
