"""The libraries that the loader finds, with the declarations that they were built from."""

import ctypes
import functools
import os
import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(SOURCE / "tools/apigen"))

from memory import Place, place  # noqa: E402
from parse import parse  # noqa: E402

__all__ = ["Place", "place"]

process = ctypes.CDLL(None)
libraries = ctypes.CDLL("libmagma_sparse.so.2")  # With libmagma, and any of CUDA's under that.

FUNCTIONS = {
    function.name: function
    for path in sorted([*SOURCE.glob("src/api/*.cpp"), *SOURCE.glob("sparse/api/*.cpp")])
    if "/// @api " in path.read_text(encoding="utf-8")
    for function in parse(path).functions
    # A build has the queues of one maker alone.
    if not path.stem.endswith("_queue") or hasattr(libraries, function.name)
}

_TYPES = "".join(p.read_text(encoding="utf-8") for p in SOURCE.glob("include/magma*_types.h"))
CONSTANTS = {
    name: int(number)
    for name, number in re.findall(r"\b(Magma\w+|MAGMA_\w+) (?:= |\()(-?\d+)", _TYPES)
}


def _integer_type():
    major = ctypes.c_int64(-1)
    libraries.magma_version(ctypes.byref(major), None, None)
    return ctypes.c_int64 if major.value > 0 else ctypes.c_int32


Int = _integer_type()


def _struct(name, fields):
    return type(name, (ctypes.Structure,), {"_fields_": fields})


def _sparse_struct(macro, letter):
    """The struct whose members a macro of magmasparse_types.h lists."""
    body = re.search(rf"#define MAGMA_SPARSE_{macro}\(.*?\n\n", _TYPES, re.DOTALL)[0]
    body = re.sub(r"/\*.*?\*/|(?<=;)[^;\n]*; };", "", body)
    real = "float" if letter in "sc" else "double"
    members = re.findall(r"([\w*]+) (\w+);", body)
    return _struct(macro, [(name, c_type(real if t == "R" else t)) for t, name in members])


@functools.cache
def c_type(name):
    """The ctypes type for a type of the headers. Every pointer and handle is an address."""
    if "const " in name:
        return c_type(name.replace("const ", ""))
    if re.search(r"\*|_ptr$|(queue|event|Stream|Handle|monitor)_t$", name):
        return ctypes.c_void_p
    if found := re.fullmatch(r"magma(Float|Double)Complex", name):
        return _struct(name, [(part, c_type(found[1].lower())) for part in "xy"])
    if found := re.fullmatch(r"magma_([sdcz])_(matrix|solver|preconditioner)(_par)?", name):
        return _sparse_struct(found[2].upper(), found[1])
    if found := re.fullmatch(r"magma_([sdcz])opts", name):
        solver, precond = (c_type(f"magma_{found[1]}_{s}") for s in ("solver", "preconditioner"))
        return _struct(name, [("solver_par", solver), ("precond_par", precond), ("rest", Int * 6)])
    return {
        "void": None,
        "char": ctypes.c_char,
        "float": ctypes.c_float,
        "double": ctypes.c_double,
        "real_Double_t": ctypes.c_double,
        "size_t": ctypes.c_size_t,
        "int64_t": ctypes.c_int64,
        "magma_int_t": Int,
        "magma_device_t": Int,
    }.get(name, ctypes.c_int)


@functools.cache
def entry(name):
    """The function of that name, with its types. A call of it lets other threads run."""
    declared, function = FUNCTIONS[name], getattr(libraries, name)
    function.restype = c_type(declared.returns)
    function.argtypes = [c_type(parameter.type) for parameter in declared.parameters]
    return function


def magma(name, *arguments):
    """Calls magma_NAME, be it a function or a macro."""
    if f"magma_{name}" in FUNCTIONS:
        return entry(f"magma_{name}")(*arguments)
    return entry(f"magma_{name}_internal")(*arguments, None, None, 0)


class Output:
    """Takes over one of C's streams. Python and the sanitizers still have its descriptor."""

    def __init__(self, stream):
        self._file = os.memfd_create(stream)
        self._heard = 0
        process.fdopen.restype = ctypes.c_void_p
        self._stream = ctypes.c_void_p.in_dll(process, stream)
        self._stream.value = process.fdopen(self._file, b"w")

    def read(self):
        """What has been written since the last time."""
        process.fflush(self._stream)
        text = os.pread(self._file, 1 << 16, self._heard)
        self._heard += len(text)
        return text.decode()


_printed = Output("stdout")
complaints = Output("stderr")

if magma("init") != 0:
    print(complaints.read(), end="")
    sys.exit(77)  # CTest's SKIP_RETURN_CODE, for the run that asks for a GPU.
magma("print_environment")
BACKEND = re.search(r"back end: (\w+)", _printed.read())[1]
