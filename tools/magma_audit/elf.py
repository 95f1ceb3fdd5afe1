"""ELF objects, shared libraries and programs, of either width and byte order."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from .region import Region, UnreadableError

MAGIC = b"\x7fELF"
KINDS = {1: "object", 2: "program", 3: "shared library"}
X86_64 = 62
SHF_ALLOC = 0x2
SHF_X86_64_LARGE = 0x10000000
SHN_XINDEX = 0xFFFF
STB_LOCAL, STB_WEAK = 0, 2


class Type(IntEnum):
    PROGBITS = 1
    SYMTAB = 2
    DYNAMIC = 6
    NOBITS = 8
    DYNSYM = 11


class Tag(IntEnum):
    NEEDED = 1
    SONAME = 14
    RPATH = 15
    RUNPATH = 29


class Header(NamedTuple):
    """The fields of a section header that come before sh_info."""

    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int


@dataclass(frozen=True)
class Section:
    name: str
    header: Header
    loaded: bool
    large: bool  # Code reaches it by 64-bit addresses.


class Symbols(NamedTuple):
    defined: set[str]
    undefined: set[str]  # Without the weak ones, which may stay so.


class Elf:
    """The parts of one ELF file that bear on linking."""

    def __init__(self, file: Region) -> None:
        self._file = file
        width, order = file.unpack("BB", len(MAGIC))
        if width not in (1, 2) or order not in (1, 2):
            raise UnreadableError("damaged: the ELF header gives no known width and byte order")
        self._order, self._word = "<>"[order - 1], "IQ"[width - 1]
        kind, machine, _, _, _, table, _, _, _, _, step, count, names = file.unpack(
            self._layout("HHIWWWIHHHHHH"), 16
        )
        if kind not in KINDS:
            raise UnreadableError("an ELF file, but no object, library or program")
        if table == 0 or step == 0:
            raise UnreadableError("an ELF file without section headers")
        self.platform = (machine, width, order)
        self.sections = self._read_sections(table, step, count, names)
        has_interpreter = any(section.name == ".interp" for section in self.sections)
        self.kind = "program" if has_interpreter and not self.dynamic(Tag.SONAME) else KINDS[kind]

    def _layout(self, fields: str) -> str:
        return self._order + fields.replace("W", self._word)

    def _read_sections(self, table: int, step: int, count: int, names: int) -> list[Section]:
        layout = self._layout("IIWWWWI")
        # Numbers that do not fit the ELF header are in the first section header.
        first = Header(*self._file.part("the section table", table, step).unpack(layout))
        count = count or first.size
        names = first.link if names == SHN_XINDEX else names
        rows = self._file.part("the section table", table, count * step)
        headers = [Header(*rows.unpack(layout, i * step)) for i in range(count)]
        if names >= count:
            raise UnreadableError("damaged: the section names are in no section")
        text = self._file.part("the section names", headers[names].offset, headers[names].size)
        large = SHF_X86_64_LARGE if self.platform[0] == X86_64 else 0
        return [
            Section(text.string(h.name), h, bool(h.flags & SHF_ALLOC), bool(h.flags & large))
            for h in headers
        ]

    def contents(self, section: Section) -> Region:
        return self._file.part(section.name, section.header.offset, section.header.size)

    def _tables(self, kind: Type) -> list[tuple[Region, Region]]:
        """The sections of one type, each with its strings."""
        tables = [section for section in self.sections if section.header.type == kind]
        if any(table.header.link >= len(self.sections) for table in tables):
            raise UnreadableError("damaged: a table's strings are in no section")
        return [(self.contents(t), self.contents(self.sections[t.header.link])) for t in tables]

    def dynamic(self, wanted: Tag) -> list[str]:
        """The strings that the dynamic section has under one tag."""
        return [
            strings.string(value)
            for table, strings in self._tables(Type.DYNAMIC)
            for tag, value in table.records(self._layout("WW"))
            if tag == wanted
        ]

    @cached_property
    def symbols(self) -> Symbols:
        """What the file offers to other files, and what it wants of them."""
        layout = self._layout("IBxH16x" if self._word == "Q" else "I8xBxH")
        found = Symbols(set(), set())
        for table, strings in self._tables(Type.SYMTAB if self.kind == "object" else Type.DYNSYM):
            for name, info, section in table.records(layout):
                binding = info >> 4
                if binding != STB_LOCAL and section != 0:
                    found.defined.add(strings.string(name))
                elif binding not in (STB_LOCAL, STB_WEAK):
                    found.undefined.add(strings.string(name))
        return found
