"""The members of a static library in GNU's format, thin or not."""

from collections.abc import Iterator
from pathlib import Path

from .region import Region, UnreadableError

THIN = b"!<thin>\n"
MAGICS = (b"!<arch>\n", THIN)
HEADER_SIZE = 60
SYMBOL_TABLES = ("/", "/SYM64/")
NAME_TABLE = "//"


def members(file: Region, folder: Path) -> Iterator[Region]:
    """Each member, under its name. Those of a thin archive are files, relative to `folder`."""
    names = Region.of_bytes("the table of names", b"")
    offset = len(THIN)
    while offset < file.size:
        header = file.part("a member's header", offset, HEADER_SIZE)
        field, digits, end = header.unpack("16s32x10s2s")
        if end != b"`\n" or not digits.strip().isdigit():
            raise UnreadableError(f"damaged: no member's header at byte {offset}")
        name, size = field.decode(errors="backslashreplace").rstrip(), int(digits)
        offset += HEADER_SIZE
        if name == NAME_TABLE:
            names = file.part(names.name, offset, size)
        elif name not in SYMBOL_TABLES:
            is_long = field.startswith(b"/") and field[1:].strip().isdigit()
            name = names.string(int(name[1:]), b"/\n") if is_long else name.removesuffix("/")
            if file.starts_with(THIN):
                yield Region.of_file(folder / name).part(name, 0, size)
                continue
            yield file.part(name, offset, size)
        offset += size + size % 2
