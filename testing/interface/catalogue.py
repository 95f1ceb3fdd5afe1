"""Which calls to make, in order to have tried everything."""

import os
import re
from unittest import mock

from calls import Call
from library import BACKEND, CONSTANTS, FUNCTIONS
from sparse_calls import SparseCall

# Their results are not their arguments' alone, or they change the process.
UNREPEATABLE = re.compile(r"magma_(init|finalize|xerbla|mem_\w+|\w*wtime|\w+_numthreads)")
# For a quicker run, TEPHRA_ROUTINES may hold a pattern that the names must contain.
WANTED = re.compile(os.environ.get("TEPHRA_ROUTINES", ""))


def call_of(name, desk, order, **choices):
    kind = SparseCall if FUNCTIONS[name].header.startswith("magmasparse") else Call
    return kind(name, desk, order, **choices)


def variants(name):
    """The choices that take an entry point down paths of their own."""
    if re.fullmatch("magma_._solver", name):
        methods = [f"Magma_{method}" for method in ("CG", "BICGSTAB", "GMRES", "LSQR", "LOBPCG")]
        kinds = [f"Magma_{kind}" for kind in ("ICC", "ILU", "VBJACOBI", "NONE", "JACOBI")]
        return [{"method": m, "preconditioner": k} for m, k in zip(methods, kinds)]
    if name.endswith("mconvert"):
        formats = ("COO", "ELL", "SELLP", "DENSE")
        return [{"location": "Magma_DEV", "new_format": CONSTANTS[f"Magma_{f}"]} for f in formats]
    if FUNCTIONS[name].header.startswith("magmasparse"):
        return [{}, {"location": "Magma_DEV"}]
    return [{}]


def every_call(desk, order, letters=""):
    """Each template in its last precision, or else the entry points in those precisions."""
    for name, function in FUNCTIONS.items():
        chosen = function.letter in letters if letters else function.linted
        if chosen and WANTED.search(name) and not UNREPEATABLE.fullmatch(name):
            for choices in variants(name):
                yield call_of(name, desk, order, **choices)


def follows_routes(call):
    """Whether it is one of the routines that choose between the CPU and the device."""
    dense = re.fullmatch(r"magma_[sdcz]\.h", call.function.header) or "_hybrid" in call.name
    return bool(dense) and call.function.guard == "status_of"


def routes(order):
    """Settings under which a small matrix takes the paths of a large one."""
    blocks = {"MAGMA_BLOCK_SIZE": str(order // 2)}
    yield from ({"MAGMA_ROUTE": route, **blocks} for route in ("cpu", "hybrid", "gpu"))
    if BACKEND == "cuda":
        yield {"MAGMA_ROUTE": "vendor"}


def settings(variables):
    return mock.patch.dict(os.environ, variables)
