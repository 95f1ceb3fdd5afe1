// What a choice means to the routines that plan once for a call: it amends the plan of their rules.
// Whatever its numbers are, the result is a plan that the routine can follow on any device.
#pragma once

#include "control/tuning/choice.hpp"
#include "control/tuning/dense_table.hpp"
#include "control/tuning/gesvj_table.hpp"
#include "control/tuning/getrf_table.hpp"
#include "control/tuning/potrf_table.hpp"
#include "control/tuning/syevd_table.hpp"
#include "control/tuning/table.hpp"

namespace tephra::tuning {

/// b: the width of a panel. u: the columns of an update's block. s: streams. v: the panel kernel.
/// l: the most columns to factor left-looking. h: the width of their sheets. w: their warps.
/// 0 or 1 after r: in registers; c: on chip; e: eager interchanges; a: look-ahead; p: sheets
/// permute.
template <Scalar T>
GetrfTable amended(GetrfTable plan, const Choice& choice);

/// b: the order of a diagonal block. w: its warps. v: those of a solve. s: streams.
/// 0 or 1 after r: in registers; c: on chip; n: narrow steps.
PotrfPlan amended(PotrfPlan plan, const Choice& choice);

/// l: the lanes of a team. w: the warps of a reduction. 0 or 1 after c: on chip.
SyevdPlan amended(SyevdPlan plan, const Choice& choice);

/// d: the depth of a team. t: the threads of a block. s: streams. 0 or 1 after r: by one thread.
GesvjPlan amended(GesvjPlan plan, const Choice& choice);

/// The route, as L for the CPU's LAPACK, H for hybrid, G for the GPU or V for the vendor, and
/// b: the width of a panel. LU refuses V, since cuSOLVER's is wrong on subnormal pivots.
DensePlan amended(DensePlan plan, Routine routine, const Choice& choice);

}  // namespace tephra::tuning
