// Householder QR and LQ of one matrix, and their Q, with LAPACK's layout on every route.
//
// tau lies where the matrices do. Work is in the order of the queue, which the caller waits for
// before it reads a host result; only the routes `cpu` and `hybrid` wait themselves. Each routine
// takes its memory before it changes data. To chain several in that way, use BlockedQr.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "src/dense/oriented.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::dense {

/// A = Q R.
template <Scalar T>
void geqrf(Queue& queue, hybrid::Plan plan, Matrix<T> A, T* tau);

/// The same, out of core if need be.
template <Scalar T>
void geqrf(Queue& queue, hybrid::Plan plan, HostMatrix<T> A, T* tau);

/// A = L Q.
template <Scalar T>
void gelqf(Queue& queue, hybrid::Plan plan, Matrix<T> A, T* tau);

template <Scalar T>
void gelqf(Queue& queue, hybrid::Plan plan, HostMatrix<T> A, T* tau);

/// Overwrites A, whose first `count` columns hold reflectors, with the leading columns of their
/// product. A is not wider than it is tall.
template <Scalar T>
void ungqr(Queue& queue, hybrid::Plan plan, Matrix<T> A, T* tau, Index count);

template <Scalar T>
void ungqr(Queue& queue, hybrid::Plan plan, HostMatrix<T> A, T* tau, Index count);

/// C = op(Q) C or C op(Q), for the reflectors in V. Any `op` but `none` is the adjoint. V and tau
/// are only read.
template <Scalar T>
void unmqr(Queue& queue, hybrid::Plan plan, Side side, Op op, Matrix<T> V, T* tau, Matrix<T> C);

/// The same. Only C and a few panels of V need room on the device.
template <Scalar T>
void unmqr(Queue& queue, hybrid::Plan plan, Side side, Op op, HostMatrix<T> V, T* tau,
           HostMatrix<T> C);

/// The route `cpu` of that, at once, for reflectors that may lie in rows.
template <Scalar T>
void unmqr_on_cpu(Side side, Op op, Oriented<T, Space::host> V, const T* tau, HostMatrix<T> C);

}  // namespace tephra::dense
