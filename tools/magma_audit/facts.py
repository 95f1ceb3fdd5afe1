"""What a library or archive holds and needs, before any judgement."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import archive, device_code, elf, loader
from .device_code import Image, holds_device_code
from .elf import Elf, Section, Type
from .loader import Dependency
from .region import Region, UnreadableError

REACH = 2**31  # Of a signed 32-bit offset.
MAGICS = (elf.MAGIC, *archive.MAGICS)
# What a linker would gather into one section, as .text.f and .text.g into .text.
FAMILY = re.compile(
    r"\.data\.rel\.ro|\.rela?(?=\.)|\.(text|l?rodata|[lt]?data|[lt]?bss|gcc_except_table)(?=\.)"
)
FOREIGN = {
    b"MZ": "a Windows binary",
    b"\xcf\xfa\xed\xfe": "a macOS binary",
    b"BC\xc0\xde": "LLVM bitcode",
    b"PK\x03\x04": "a zip file, such as a wheel; unpack it first",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"/* GNU ld script": "a linker script; give the files that it names",
}


@dataclass
class Facts:
    kind: str
    size: int
    sections: dict[str, int]  # Largest first.
    images: list[Image]  # One for each architecture and way of storing it.
    span: int  # The greatest distance that a 32-bit offset may have to cross.
    device_code_in_span: int
    undefined: set[str]
    search_path: list[str] = field(default_factory=list)
    needed: list[Dependency] = field(default_factory=list)
    indirect: list[Dependency] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)  # Found through absolute folders alone.

    @property
    def linked(self) -> bool:
        return self.kind not in ("object", "archive")

    @property
    def headroom(self) -> int:
        return REACH - self.span


def is_binary(path: Path) -> bool:
    return any(map(Region.of_file(path).starts_with, MAGICS))


def gather(path: Path) -> Facts:
    """Raises UnreadableError or OSError."""
    file = Region.of_file(path)
    if file.starts_with(elf.MAGIC):
        whole = Elf(file)
        facts = _contents(whole.kind, file.size, [whole])
        if facts.linked:
            _place(facts, whole.sections)
            _resolve(facts, path.resolve(), whole)
        return facts
    if any(map(file.starts_with, archive.MAGICS)):
        members = list(archive.members(file, path.parent))
        objects = [Elf(member) for member in members if member.starts_with(elf.MAGIC)]
        if members and not objects:
            raise UnreadableError("an archive without ELF objects")
        return _contents("archive", file.size, objects)
    guess = next((f": it is {what}" for m, what in FOREIGN.items() if file.starts_with(m)), "")
    raise UnreadableError(f"neither an ELF file nor an archive{guess}")


def _contents(kind: str, size: int, files: Sequence[Elf]) -> Facts:
    """The span is what a linker would make of all the files, with its default layout."""
    sections = [section for file in files for section in file.sections[1:]]
    sizes: Counter[str] = Counter()
    for section in sections:
        family = FAMILY.match(section.name)
        sizes[family[0] if family else section.name] += section.header.size
    stored: Counter[Image] = Counter()
    for file in files:
        for image in device_code.images(file):
            stored[replace(image, size=0)] += image.size
    near = [section for section in sections if section.loaded and not section.large]
    defined = {name for file in files for name in file.symbols.defined}
    return Facts(
        kind=kind,
        size=size,
        sections=dict(sizes.most_common()),
        images=sorted((replace(image, size=n) for image, n in stored.items()), key=_by_number),
        span=sum(section.header.size for section in near),
        device_code_in_span=sum(s.header.size for s in near if holds_device_code(s)),
        undefined={name for file in files for name in file.symbols.undefined} - defined,
    )


def _by_number(image: Image) -> tuple[str, int, str]:
    kind, number, rest = re.split(r"([0-9]{1,9})", image.architecture + "_0", maxsplit=1)
    return kind, int(number), rest


def _place(facts: Facts, sections: Sequence[Section]) -> None:
    """Measures the span as the linker has laid it out."""
    loaded = [section for section in sections if section.loaded]
    near = [
        section.header
        for section in loaded
        if section.header.type in (Type.PROGBITS, Type.NOBITS)
        and not (section.large or holds_device_code(section))
    ]
    low = min((header.address for header in near), default=0)
    high = max((header.address + header.size for header in near), default=0)
    facts.span = high - low
    facts.device_code_in_span = sum(
        s.header.size for s in loaded if holds_device_code(s) and low <= s.header.address < high
    )


def _resolve(facts: Facts, path: Path, file: Elf) -> None:
    """Finds the libraries, and takes what they define out of the undefined symbols."""
    facts.search_path = loader.search_path(file)
    found = loader.dependencies(path, file, facts.search_path)
    facts.needed = [library for library in found if library.needed_by == path]
    facts.indirect = [library for library in found if library.needed_by != path]
    for library in found:
        if library.path is not None and facts.undefined:
            facts.undefined -= loader.read(library.path).symbols.defined
    portable = list(filter(loader.ORIGIN.match, facts.search_path))
    lost = {d.name for d in loader.dependencies(path, file, portable) if d.path is None}
    facts.hidden = [d.name for d in found if d.path is not None and d.name in lost]
