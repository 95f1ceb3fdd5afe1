"""The interface as Fortran sees it: which routines it has, and what each argument is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from memory import INTEGER_ARRAY, ON_DEVICE, WORKSPACE_SIZE
from model import PRECISIONS, Function, Parameter
from parse import CALL_SITE, ParseError

# The Fortran type of each C type that is a number.
NUMBERS = {
    **dict.fromkeys(("int", "magma_bool_t"), "integer(c_int)"),
    **dict.fromkeys(("magma_int_t", "magma_device_t"), "integer(magma_int_t)"),
    **dict.fromkeys(("double", "real_Double_t"), "real(c_double)"),
    "float": "real(c_float)",
    "int64_t": "integer(c_int64_t)",
    "size_t": "integer(c_size_t)",
    "magmaFloatComplex": "complex(c_float_complex)",
    "magmaDoubleComplex": "complex(c_double_complex)",
}
OPTION = re.compile(r"magma_(trans|uplo|diag|side|norm|vec|range|type)_t")
HANDLE = re.compile(r"magma_(queue|event)_t|\w+Stream_t|\w+Handle_t|magma(_const)?_ptr")
TEXT = re.compile(r"\bchar\b|^cublas(?!Handle)")  # The routines that spell options and errors.

ELEMENTS = {**{p.letter: p.c_type for p in PRECISIONS}, "i": "magma_int_t"}
ALIASES = {
    "magma_getdevice": "magma_get_device",
    "magma_setdevice": "magma_set_device",
    "magma_getdevice_arch": "magma_get_device_arch",
}


class Role(Enum):
    NUMBER = auto()
    OPTION = auto()
    ADDRESS = auto()  # A handle, or memory that Fortran does not look into.
    NEW_ADDRESS = auto()  # One that the routine gives.
    VARIABLE = auto()  # One number that the routine may set.
    ARRAY = auto()
    ANY_ARRAY = auto()


@dataclass(frozen=True)
class Argument:
    parameter: Parameter
    role: Role
    element: str  # The C type, without const and stars.

    @property
    def name(self) -> str:
        return self.parameter.name


@dataclass(frozen=True)
class Routine:
    """A function, macro or inline function of the C headers, or a helper of Fortran's own."""

    name: str
    returns: str
    arguments: tuple[Argument, ...]
    expression: str  # What does its work in C.
    returns_status: bool = False
    symbol: str = ""  # An exported function with these very arguments, if there is one.


def routines(functions: Sequence[Function]) -> list[Routine]:
    found = list(_offsets())
    for function in functions:
        called_by_macro = function.parameters[-len(CALL_SITE) :] == CALL_SITE
        parameters = function.parameters[: -len(CALL_SITE) if called_by_macro else None]
        if any(map(TEXT.search, [function.returns, *(p.type for p in parameters)])):
            continue
        name = function.name.removesuffix("_internal")
        names = [parameter.name for parameter in parameters]
        site = ["__func__", "__FILE__", "__LINE__"] if called_by_macro else []
        routine = Routine(
            name=name,
            returns=function.returns,
            arguments=tuple(_argument(name, parameter) for parameter in parameters),
            expression=f"{function.name}({', '.join(names + site)})",
            returns_status=function.guard == "status_of" and function.returns != "void",
            symbol="" if called_by_macro else function.name,
        )
        found += [routine, *_typed_forms(routine)]
        if name in ALIASES:
            found.append(replace(routine, name=ALIASES[name]))
    return found


def _argument(routine: str, parameter: Parameter) -> Argument:
    element = re.sub(r"\bconst\b|[* ]", "", parameter.type)
    stars = parameter.type.count("*")
    is_handle = HANDLE.fullmatch(element)
    if not (is_handle or OPTION.fullmatch(element) or element in (*NUMBERS, "void")):
        raise ParseError(f"{routine}: Fortran has no type for {parameter}")
    if is_handle:
        role = Role.NEW_ADDRESS if stars else Role.ADDRESS
    elif stars == 0:
        role = Role.NUMBER if element in NUMBERS else Role.OPTION
    elif parameter.name == "ptr_ptr":
        role = Role.NEW_ADDRESS
    elif WORKSPACE_SIZE.fullmatch(parameter.name):
        role = Role.VARIABLE
    elif stars > 1 or ON_DEVICE.fullmatch(f"{routine}:{parameter.name}"):
        role = Role.ADDRESS
    elif element == "void":
        role = Role.ANY_ARRAY
    elif NUMBERS[element].startswith("integer") and not INTEGER_ARRAY.fullmatch(parameter.name):
        role = Role.VARIABLE
    else:
        role = Role.ARRAY
    return Argument(parameter, role, element)


def _typed_forms(routine: Routine) -> Iterator[Routine]:
    """The allocations and copies that count in elements. Those with a p are for addresses."""
    names = [argument.name for argument in routine.arguments]
    for letter, element in {**ELEMENTS, "p": "void*"}.items():
        form = replace(routine, name=routine.name.replace("_", f"_{letter}", 1), symbol="")
        if routine.name.startswith("magma_malloc"):
            count = _argument(form.name, Parameter("size_t", "n"))
            call = routine.expression.replace("bytes", f"magma_array_bytes(n, sizeof({element}))")
            yield replace(form, arguments=(routine.arguments[0], count), expression=call)
        elif "elemSize" in names:
            arguments = tuple(
                replace(a, role=Role.ARRAY, element=element) if a.role is Role.ANY_ARRAY else a
                for a in routine.arguments
                if a.name != "elemSize"
            )
            call = routine.expression.replace("elemSize", f"sizeof({element})")
            yield replace(form, arguments=arguments, expression=call)


def _offsets() -> Iterator[Routine]:
    """The address of an element of a vector or matrix, counted from 1."""
    for letter, element in ELEMENTS.items():
        for suffix, integers, offset in [
            ("1d", ("inc", "i"), "(i - 1) * (ptrdiff_t)inc"),
            ("2d", ("lda", "i", "j"), "(i - 1) + (j - 1) * (ptrdiff_t)lda"),
        ]:
            name = f"magma_{letter}offset_{suffix}"
            parameters = [Parameter("void*", "ptr")]
            parameters += [Parameter("magma_int_t", n) for n in integers]
            arguments = tuple(_argument(name, parameter) for parameter in parameters)
            yield Routine(name, "void*", arguments, f"({element}*)ptr + {offset}")
