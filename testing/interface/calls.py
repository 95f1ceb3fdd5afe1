"""A legal call of any entry point, from the names and types of its parameters.

Every size is `order`, and every array of numbers holds a positive definite matrix of that order,
which also passes for factors, reflectors and vectors.
"""

import array
import ctypes
import functools
import random
import re

from desk import Image
from library import CONSTANTS, FUNCTIONS, Int, Place, c_type, entry, magma, place

COUNT = 3
SIZE = re.compile(r"(max_)?([mnk]|minmn|mxn)|nrhs|nb|recnb|num_(rows|cols)|length|iu|k2")
SIZE_OR_LD = re.compile(rf"{SIZE.pattern}|ld\w+")
STRIDE = re.compile(r"stride\w+|batch_offset|batchSize")
OPTIONS = {
    "magma_trans_t": "MagmaNoTrans",
    "magma_uplo_t": "MagmaLower",
    "magma_diag_t": "MagmaNonUnit",
    "magma_side_t": "MagmaLeft",
    "magma_norm_t": "MagmaOneNorm",
    "magma_vec_t": "MagmaVec",
    "magma_range_t": "MagmaRangeI",
    "magma_type_t": "MagmaFull",
    "magma_order_t": "MagmaRowMajor",
    "magma_storage_t": "Magma_CSR",
    "magma_location_t": "Magma_CPU",
}
LETTERS = {"uplo": b"L", "side": b"L", "norm": b"M", "range": b"A"}


def element_of(type_name):
    return re.sub(r"\bconst\b|[* ]", "", type_name)


def number_format(element):
    """The letter for the `array` module, or None if the elements are not floating-point numbers."""
    found = re.fullmatch(r"(float|double)|magma(Float|Double)Complex", element)
    return found and (found[1] or found[2])[0].lower()


@functools.cache
def definite_matrix(element, order, second=False):
    source = random.Random(order + second)
    rows = [[0j] * order for _ in range(order)]
    for i in range(order):
        rows[i][i] = 1 + source.random() + 0j
        for j in range(i):
            rows[i][j] = complex(source.uniform(-1, 1), source.uniform(-1, 1)) / (2 * order)
            rows[j][i] = rows[i][j].conjugate()
    parts = 2 if "Complex" in element else 1
    numbers = (part for row in rows for z in row for part in (z.real, z.imag)[:parts])
    return array.array(number_format(element) or "d", numbers).tobytes()


def integers(values, kind=Int):
    return (kind * len(values))(*values)


class Call:
    """`choices` are values for parameters, by name, in place of the usual ones."""

    def __init__(self, name, desk, order, **choices):
        self.name, self.function = name, FUNCTIONS[name]
        self.desk, self.order, self.choices = desk, order, choices
        self.device, self.host = Image(desk, True), Image(desk, False)
        self.formats = {}
        self.value = None
        self._made = []  # How to free what the call gives.
        self.arguments = {
            p.name: choices[p.name] if p.name in choices else self.argument(p)
            for p in self.function.parameters
        }

    def __str__(self):
        return f"{self.name}{self.choices or ''}"

    def prepare(self):
        self.host.write()
        self.device.write()

    def start(self, **changes):
        """Makes the call. Gives its status, or None if it has no way to tell one."""
        self.value = entry(self.name)(*{**self.arguments, **changes}.values())
        if self.function.has_info and changes.get("info", True):
            info = Int.from_address(self.arguments["info"]).value
            assert self.value in (None, info), f"{self} returns {self.value}, with info {info}"
            return info
        if re.search("lan[gh]e$", self.name):
            return min(int(self.value), 0)
        return self.value if self.function.guard == "status_of" else None

    def finish(self):
        """Waits, frees what the call has made, and gives the content of every array."""
        results = {**self.device.read(), **self.host.read()}
        for address, free in self._made:
            magma(free, ctypes.c_void_p.from_address(address).value)
        return results

    def run(self, **changes):
        """The status and the results of the call on fresh data, with any value that it returns."""
        self.prepare()
        status = self.start(**changes)
        results = self.finish()
        if self.value is not None and self.function.guard == "value_of":
            is_complex = isinstance(self.value, ctypes.Structure)
            results["value"] = bytes(self.value) if is_complex else self.value
        return status, results

    def argument(self, parameter):
        where = place(self.name, parameter)
        if re.search("_(free|destroy)", self.name):
            return c_type(parameter.type)()
        if where is not None:
            return self.array(parameter, where)
        if "*" in parameter.type:
            return self.variable(parameter)
        return self.value_for(parameter)

    def array(self, parameter, where):
        element = element_of(parameter.type)
        content = bytes(self.content(element, parameter.name))
        self.formats[parameter.name] = number_format(element)
        if where is Place.POINTERS:
            first = self.device.add(content * COUNT, parameter.name)
            pointers = range(first, first + COUNT * len(content), len(content))
            return self.device.add(integers(pointers, ctypes.c_void_p))
        on_host = where in (Place.HOST, Place.ANYWHERE)
        several = re.search("_strided|_hybrid", self.name) or parameter.name == "dworks"
        image = self.host if on_host else self.device
        return image.add(content * (COUNT if several else 1), parameter.name)

    def content(self, element, name):
        if name in ("device_work", "work") and element == "void":
            return bytes(self.desk.size // 4)
        if element not in ("magma_int_t", "magma_device_t", "int"):
            # With B = A, any vectors would solve a generalized eigenproblem.
            return definite_matrix(element, self.order, second=name == "B")
        if SIZE_OR_LD.fullmatch(name):
            sizes = [self.order, self.order // 2, self.order]
            return integers(sizes if SIZE.fullmatch(name) else [self.order] * COUNT)
        if name.startswith("inc"):
            return integers([1] * COUNT)
        return integers([0] * self.order if name == "jpvt" else range(1, self.order + 1))

    def variable(self, parameter):
        if "char" in parameter.type:
            return b"caller"
        kind = c_type(parameter.type.replace("*", "", 1))
        if "lwork" in parameter.name:
            return self.host.add(kind(self.desk.size // 4), parameter.name)
        address = self.host.add(kind())
        free = {
            "queue_ptr": "queue_destroy",
            "event_ptr": "event_destroy",
            "ptr_ptr": self.name.replace("magma_malloc", "free"),
        }.get(parameter.name)
        if free:
            self._made.append((address, free))
        return address

    def value_for(self, parameter):
        name, element = parameter.name, element_of(parameter.type)
        if element in OPTIONS:
            svd = element == "magma_vec_t" and re.search("ges[vd]d", self.name)
            return CONSTANTS["MagmaSomeVec" if svd else OPTIONS[element]]
        if number_format(element):
            return c_type(element)(0.5 if name == "vl" else 1.5)
        for pattern, value in [
            (SIZE_OR_LD, self.order),
            (STRIDE, self.order**2),
            (r"l[ri]?work", self.order**2),
            ("batchCount", COUNT),
            ("lapack_char", LETTERS.get(self.name.split("_")[1], b"N")),
            ("queue", self.desk.queue),
            ("event", self.desk.event),
            (r"dev(ice)?|row|column|numthreads|stream|cu\w+|hip\w+", 0),
        ]:
            if re.fullmatch(pattern, name):
                return value
        return 1
