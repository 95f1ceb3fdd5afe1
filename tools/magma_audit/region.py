"""Reading a file that may be huge, damaged or something else altogether."""

import mmap
import stat
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union


class UnreadableError(Exception):
    """A file is damaged, or of a kind that we do not know."""


@dataclass(frozen=True)
class Region:
    """A named part of a file. A read outside it is an UnreadableError that names it."""

    name: str
    data: Union[bytes, mmap.mmap]
    start: int
    size: int

    @staticmethod
    def of_bytes(name: str, data: bytes) -> "Region":
        return Region(name, data, 0, len(data))

    @staticmethod
    def of_file(path: Path) -> "Region":
        """Maps the file, so that only the pages with headers in them are ever read."""
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file")
        if status.st_size == 0:
            return Region.of_bytes("the file", b"")
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return Region("the file", data, 0, len(data))

    def part(self, name: str, offset: int, size: int) -> "Region":
        if offset < 0 or size < 0 or offset + size > self.size:
            raise UnreadableError(f"damaged: {name} reaches past the end of {self.name}")
        return Region(name, self.data, self.start + offset, size)

    def read(self, offset: int, size: int) -> bytes:
        start = self.part("a record", offset, size).start
        return self.data[start : start + size]

    def unpack(self, layout: str, offset: int = 0) -> tuple[Any, ...]:
        return struct.unpack(layout, self.read(offset, struct.calcsize(layout)))

    def records(self, layout: str) -> list[tuple[Any, ...]]:
        """The whole region as a table."""
        if self.size % struct.calcsize(layout) != 0:
            raise UnreadableError(f"damaged: {self.name} ends within an entry")
        return list(struct.iter_unpack(layout, self.read(0, self.size)))

    def find(self, text: bytes, offset: int = 0) -> int:
        """Where `text` next occurs, or -1."""
        if offset > self.size:
            return -1
        found = self.data.find(text, self.start + offset, self.start + self.size)
        return found - self.start if found >= 0 else -1

    def starts_with(self, text: bytes, offset: int = 0) -> bool:
        return offset + len(text) <= self.size and self.read(offset, len(text)) == text

    def string(self, offset: int, end: bytes = b"\0") -> str:
        stop = self.find(end, offset)
        if stop < 0:
            raise UnreadableError(f"damaged: a name reaches past the end of {self.name}")
        return self.read(offset, stop - offset).decode(errors="backslashreplace")
