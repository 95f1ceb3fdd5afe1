"""Where the arrays of an entry point live. Their names tell, but for the exceptions listed here."""

import re
from enum import Enum
from typing import Optional

from model import Parameter

# By the interface's convention, a pointer whose name starts with d is to device memory. So is each
# of these, as ROUTINE:PARAMETER.
ON_DEVICE = re.compile(
    r"""\w+:d(?!evices?$|ev$)\w+
      | \w+batched(?!_hybrid)\w*:\w+
      | \w+_pointer:input
      | \w+lag2\w:S?A
      | \w+geqp3\w*_gpu\w*:(tau|rwork)
      | \w+:ptr""",
    re.VERBOSE,
)
ANYWHERE = re.compile(
    r"""\w+(geqp3\w*_gpu\w*|(org|ung)qr_gpu):tau
      | \w+((sy|he)trs_gpu|(si|he)inertia):ipiv
      | magma_is_devptr:ptr""",
    re.VERBOSE,
)
FREED_ON_HOST = re.compile(r"magma_free_(cpu|pinned)\w*:ptr")
# A pointer to integers on the host is to one of them, but for these.
INTEGER_ARRAY = re.compile(r"\w*(piv|pvt|_array|_src|_dst)|iwork|devices")
WORKSPACE_SIZE = re.compile(r"(device_)?lwork\w*")
ELEMENT = re.compile(r"\b(void|float|double|magma\w+Complex|magma_index_t|magma(_const)?_ptr)\b")


class Place(Enum):
    """The values introduce the arrays in the headers."""

    DEVICE = "On the device"
    REACHABLE = "On the device or pinned"
    POINTERS = "On the device or pinned, with pointers to the device"
    HOST = "On the host"
    ANYWHERE = "On the device or the host"


def place(routine: str, parameter: Parameter) -> Optional[Place]:
    """None for what is no array: a value, a string, a struct, or a variable that gets a result."""
    name, key = parameter.name, f"{routine}:{parameter.name}"
    stars = parameter.type.count("*") + parameter.type.count("_ptr")
    on_device = ON_DEVICE.fullmatch(key) and not FREED_ON_HOST.fullmatch(key)
    if stars == 0 or WORKSPACE_SIZE.fullmatch(name):
        return None
    if stars > 1:
        return Place.POINTERS if name.endswith("array") else None
    if ANYWHERE.fullmatch(key):
        return Place.ANYWHERE
    if on_device:
        return Place.REACHABLE if name.endswith("info_array") else Place.DEVICE
    return Place.HOST if ELEMENT.search(parameter.type) or INTEGER_ARRAY.fullmatch(name) else None
