"""Finds a file's libraries as glibc's loader would on this machine, without loading any."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Optional

from . import elf
from .elf import Elf, Tag
from .region import Region, UnreadableError

ORIGIN = re.compile(r"\$ORIGIN\b|\$\{ORIGIN\}")
CACHE, CACHE_MAGIC = Path("/etc/ld.so.cache"), b"glibc-ld.so.cache1.1"
DEFAULT_FOLDERS = ("/lib64", "/usr/lib64", "/lib", "/usr/lib")


@dataclass(frozen=True)
class Dependency:
    name: str
    needed_by: Path
    path: Optional[Path]


def search_path(file: Elf) -> list[str]:
    """The folders that the file itself names. A RUNPATH cancels an RPATH."""
    paths = file.dynamic(Tag.RUNPATH) or file.dynamic(Tag.RPATH)
    folders = (folder or "." for path in paths if path for folder in path.split(":"))
    return list(dict.fromkeys(folders))


def dependencies(path: Path, file: Elf, own_folders: Sequence[str]) -> list[Dependency]:
    """All that loads with the file, in order, if `own_folders` were its search path."""
    environment = list(filter(None, re.split("[:;]", os.environ.get("LD_LIBRARY_PATH", ""))))
    found: dict[str, Dependency] = {}
    waiting: list[tuple[Path, Elf, Sequence[str], list[str]]] = [(path, file, own_folders, [])]
    for parent, library, folders, inherited in waiting:
        own = [str(parent.parent).join(ORIGIN.split(folder)) for folder in folders]
        # An RPATH comes first and serves the whole subtree; a RUNPATH does neither.
        has_runpath = bool(library.dynamic(Tag.RUNPATH))
        passed_on = inherited if has_runpath else own + inherited
        order = environment + own if has_runpath else passed_on + environment
        for name in library.dynamic(Tag.NEEDED):
            if name not in found:
                fits = (c for c in _candidates(name, order) if _suits(c, file))
                found[name] = Dependency(name, parent, child := next(fits, None))
                if child is not None:
                    waiting.append((child, read(child), search_path(read(child)), passed_on))
    return list(found.values())


@cache
def read(path: Path) -> Elf:
    file = Region.of_file(path)
    if not file.starts_with(elf.MAGIC):
        raise UnreadableError("no ELF file")
    return Elf(file)


def _suits(path: Path, client: Elf) -> bool:
    try:
        return read(path).platform == client.platform
    except (OSError, UnreadableError):
        return False


def _candidates(name: str, folders: Sequence[str]) -> Iterator[Path]:
    if "/" in name:
        yield Path(name)
        return
    yield from (Path(folder, name) for folder in folders)
    yield from (path for key, path in _system_cache() if key == name)
    yield from (Path(folder, name) for folder in DEFAULT_FOLDERS)


@cache
def _system_cache() -> list[tuple[str, Path]]:
    """What ldconfig has recorded, or nothing on a system that does without it."""
    try:
        file = Region.of_file(CACHE)
        start = file.find(CACHE_MAGIC)  # An older format may come first.
        table = file.part("the cache", start, file.size - start)
        (count,) = table.unpack("=I", len(CACHE_MAGIC))
        rows = table.part("its entries", 48, 24 * count).records("=4xII12x")
        return [(table.string(key), Path(table.string(value))) for key, value in rows]
    except (OSError, UnreadableError):
        return []
