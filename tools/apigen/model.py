"""What the generator knows about the interface."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Precision:
    """One value of the `?` in a name, with what T stands for there."""

    letter: str
    c_type: str
    cxx_type: str
    real_type: str

    @property
    def single(self) -> "Precision":
        """What Single<T> stands for."""
        return PRECISIONS[0 if self.letter in "sd" else 2]


PRECISIONS = (
    Precision("s", "float", "float", "float"),
    Precision("d", "double", "double", "double"),
    Precision("c", "magmaFloatComplex", "tephra::Complex<float>", "float"),
    Precision("z", "magmaDoubleComplex", "tephra::Complex<double>", "double"),
)


@dataclass(frozen=True)
class Library:
    """Where a library's entry points are, and what their C and C++ sides rest on."""

    folder: str
    namespace: str
    types: str
    other_exports: tuple[str, ...] = ()


DENSE = Library(
    "src/api",
    "tephra::api",
    "magma_types.h",
    ("magmaf_*", "magmaf2_*", "magmablasf_*", "magmablasf2_*"),
)
SPARSE = Library("sparse/api", "tephra::sparse::api", "magmasparse_types.h")


@dataclass(frozen=True)
class Parameter:
    """A parameter of a C function."""

    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


@dataclass(frozen=True)
class Function:
    """An exported C function, and the C++ call that does its work."""

    name: str
    letter: str  # Of its precision, or ? if it has none.
    returns: str
    guard: str  # What in src/api/boundary.hpp runs the call.
    parameters: tuple[Parameter, ...]
    call: str
    has_info: bool
    linted: bool  # Only the last precision of a template is.
    doc: tuple[str, ...]
    header: str


@dataclass(frozen=True)
class Source:
    """A file of entry points. Its opening comment introduces them in the public headers."""

    stem: str
    library: Library
    introduction: tuple[str, ...]
    functions: tuple[Function, ...]
