"""The faults, each with its remedy. docs/link-errors.md explains them at length."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .facts import Facts
from .loader import ORIGIN

MINOR_VERSION = re.compile(r"\.so\.\d+\.\d+")
# These have two numbers, yet stay the same through a major release.
STABLE = re.compile(r"libcudart\.so\.11\.0|libnvrtc\.so\.11\.2|lib(bz2|python.*)\.so\.1\.0")
DEVICE_LINK = re.compile(r"__cudaRegisterLinkedBinary|__fatbinwrap_|__hip_fatbin|__hip_gpubin")

# A fault breaks a link or a load, here or on another machine. A warning is a step on the way.
RULES = {
    "headroom": (
        "fault",
        "Move device code last with a linker script: SECTIONS { .nv_fatbin : { *(.nv_fatbin) } } "
        "INSERT AFTER .bss; Compress it, or build for fewer architectures. Compile large host "
        "arrays with -mcmodel=medium.",
    ),
    "layout": (
        "warning",
        "Move it last with a linker script: SECTIONS { .nv_fatbin : { *(.nv_fatbin) } } "
        "INSERT AFTER .bss; For HIP the section is .hip_fatbin.",
    ),
    "uncompressed": (
        "warning",
        "Give nvcc -Xfatbin=-compress-all, and from CUDA 12.8 --compress-mode=size. Give hipcc or "
        "clang --offload-compress.",
    ),
    "device-debug": (
        "warning",
        "Give nvcc's -G, or hipcc's -g, only to the files that you are debugging.",
    ),
    "device-link": (
        "fault",
        "Add the object that `nvcc -dlink` makes of these files (in CMake, set "
        "CUDA_RESOLVE_DEVICE_SYMBOLS), link HIP with -fgpu-rdc --hip-link, or compile without "
        "relocatable device code.",
    ),
    "minor-version": (
        "fault",
        "Link only to libraries named by their major version, and let those find their own parts. "
        "-Wl,--as-needed drops a library that nothing calls.",
    ),
    "not-found": (
        "fault",
        "Install the library, or name its folder in LD_LIBRARY_PATH or /etc/ld.so.conf.d. If it "
        "ships with this file, link with -Wl,-rpath,'$ORIGIN'.",
    ),
    "undefined": (
        "fault",
        "Name the library that defines them after the objects that use it, since --as-needed drops "
        "one that comes before. -Wl,--no-undefined makes this an error at link time. A plugin "
        "that takes them from its host can ignore this rule.",
    ),
    "rpath": (
        "fault",
        "Use folders relative to $ORIGIN: set CMAKE_INSTALL_RPATH, or run "
        "patchelf --set-rpath '$ORIGIN' on the file.",
    ),
}


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: str
    message: str
    remedy: str


def findings(facts: Facts, least_headroom: int) -> list[Finding]:
    found = [*_size(facts, least_headroom), *_symbols(facts), *_libraries(facts)]
    return [Finding(rule, RULES[rule][0], message, RULES[rule][1]) for rule, message in found]


def amount(size: int) -> str:
    """Bytes, in the binary unit that suits them."""
    for unit, scale in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if abs(size) >= scale:
            return f"{size / scale:.2f} {unit}"
    return f"{size} B"


def _some(names: Iterable[str], limit: int = 4) -> str:
    ordered = sorted(set(names))
    more = f" and {len(ordered) - limit} more" if len(ordered) > limit else ""
    return ", ".join(ordered[:limit]) + more


def _size(facts: Facts, least_headroom: int) -> Iterator[tuple[str, str]]:
    if facts.headroom < least_headroom:
        verb = "span" if facts.linked else "would span"
        yield "headroom", f"code and data {verb} {amount(facts.span)} of the 2 GiB within reach"
    if facts.linked and facts.device_code_in_span:
        size = amount(facts.device_code_in_span)
        yield "layout", f"{size} of device code lies between host code and its data"
    if plain := [image for image in facts.images if image.compression == "none"]:
        size = amount(sum(image.size for image in plain))
        yield "uncompressed", f"{size} of device code is not compressed"
    if debug := [image.architecture for image in facts.images if image.debug]:
        yield "device-debug", f"the code for {_some(debug)} has debug information"


def _symbols(facts: Facts) -> Iterator[tuple[str, str]]:
    unlinked = set(filter(DEVICE_LINK.match, facts.undefined))
    if unlinked:
        yield "device-link", f"relocatable device code lacks its device link: {_some(unlinked)}"
    # A library that is missing may well define the others.
    complete = all(library.path for library in facts.needed + facts.indirect)
    if facts.linked and complete and (others := facts.undefined - unlinked):
        yield "undefined", f"none of its libraries defines {_some(others)}"


def _libraries(facts: Facts) -> Iterator[tuple[str, str]]:
    for library in facts.needed:
        if MINOR_VERSION.search(library.name) and not STABLE.fullmatch(library.name):
            yield "minor-version", f"needs {library.name}, which the next minor release renames"
    for library in facts.needed + facts.indirect:
        if library.path is None:
            yield "not-found", f"{library.name}, which {library.needed_by.name} needs, is not found"
    if fixed := [folder for folder in facts.search_path if not ORIGIN.match(folder)]:
        hides = f"; nothing else finds {_some(facts.hidden)}" if facts.hidden else ""
        yield "rpath", f"searches {', '.join(fixed)}, wherever it is installed{hides}"
