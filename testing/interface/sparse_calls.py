"""The same for libmagma_sparse, whose matrix is the band of that one."""

import ctypes
import re
import tempfile
from pathlib import Path

from calls import Call, definite_matrix, element_of, integers, number_format
from library import CONSTANTS, c_type, magma

ELEMENTS = dict(zip("sdcz", ("float", "double", "magmaFloatComplex", "magmaDoubleComplex")))
CPU, DEV = CONSTANTS["Magma_CPU"], CONSTANTS["Magma_DEV"]
_folder = tempfile.TemporaryDirectory()


class SparseCall(Call):
    """Further choices are `location`, `method` and `preconditioner`, by their constants' names."""

    def __init__(self, name, desk, order, **choices):
        self.letter = name[len("magma_")]
        self.element = ELEMENTS[self.letter]
        self.location = CONSTANTS[choices.get("location", "Magma_CPU")]
        self.band = [(i, j) for i in range(order) for j in range(order) if abs(i - j) <= 1]
        self.structs = {}
        super().__init__(name, desk, order, **choices)

    def argument(self, parameter):  # noqa: PLR0911 - one for each kind of parameter.
        name, element = parameter.name, element_of(parameter.type)
        if name == "filename":
            return self.file()
        if name in ("src", "memory_location"):
            return self.location
        if parameter.type.endswith("_matrix"):
            return self.matrix(name)
        if re.search("_matrix|_par|_preconditioner|opts", element):
            address = self.host.add(self.options(c_type(element)()))
            self.structs[name] = c_type(element).from_address(address)
            return address
        if parameter.type.endswith("**"):
            address = self.host.add(ctypes.c_void_p())
            if self.location == DEV:
                self._made.append((address, "free_cpu"))
            return address
        if name in ("row", "col"):
            return self.host.add(self.indices()[name], name)
        return super().argument(parameter)

    def indices(self):
        starts = [sum(i < row for i, _ in self.band) for row in range(self.order + 1)]
        columns = [j for _, j in self.band]
        return {"row": integers(starts, ctypes.c_int), "col": integers(columns, ctypes.c_int)}

    def matrix(self, name):
        """The band if it is A, and otherwise a vector."""
        image = self.device if self.location == DEV else self.host
        size = ctypes.sizeof(c_type(self.element))
        dense = definite_matrix(self.element, self.order)
        matrix = c_type(f"magma_{self.letter}_matrix")(CONSTANTS["Magma_DENSE"], self.location)
        matrix.num_rows, matrix.num_cols, values = self.order, 1, dense[: self.order * size]
        if name == "A":
            offsets = ((i * self.order + j) * size for i, j in self.band)
            values = b"".join(dense[offset : offset + size] for offset in offsets)
            matrix.storage_type, matrix.num_cols = CONSTANTS["Magma_CSR"], self.order
            matrix.row, matrix.col = map(image.add, self.indices().values())
        matrix.nnz, matrix.val = len(values) // size, image.add(values, name)
        self.formats[name] = number_format(self.element)
        return matrix

    def options(self, struct):
        if hasattr(struct, "solver_par"):
            self.options(struct.solver_par)
            self.options(struct.precond_par)
        elif hasattr(struct, "num_eigenvalues"):
            struct.solver = CONSTANTS[self.choices.get("method", "Magma_CG")]
            struct.rtol, struct.maxiter, struct.restart, struct.num_eigenvalues = 1e-2, 100, 5, 1
            struct.verbose = int(self.name.endswith("_init"))
        elif hasattr(struct, "factors"):
            struct.solver = CONSTANTS[self.choices.get("preconditioner", "Magma_JACOBI")]
        else:
            struct.storage_type = CONSTANTS["Magma_CSR"]
        return struct

    def file(self):
        path = Path(_folder.name) / f"{self.desk.host}.mtx"
        if "write" in self.name:
            return bytes(path.with_suffix(".out"))
        header = f"%%MatrixMarket matrix coordinate real general\n{self.order} 1 2\n"
        path.write_text(header + "1 1 4\n2 1 5\n", encoding="ascii")
        return bytes(path)

    def finish(self):
        results = super().finish()
        solver = c_type(f"magma_{self.letter}_solver_par")()
        precond = c_type(f"magma_{self.letter}_preconditioner")()
        for name, struct in self.structs.items():
            if hasattr(struct, "val"):
                size = struct.nnz * ctypes.sizeof(c_type(self.element))
                results[name] = self.desk.read(struct.val, size, struct.memory_location == DEV)
                self.formats[name] = number_format(self.element)
                magma(f"{self.letter}mfree", ctypes.byref(struct), None)
            elif hasattr(struct, "solver_par"):
                solver, precond = struct.solver_par, struct.precond_par
            elif hasattr(struct, "factors"):
                precond = struct
            else:
                solver = struct
        magma(f"{self.letter}solverinfo_free", ctypes.byref(solver), ctypes.byref(precond), None)
        return results
