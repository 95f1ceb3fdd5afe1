"""The GPU code inside a host file: NVIDIA's fatbins and Clang's offload bundles."""

import ctypes
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Optional

from .elf import Elf, Section, Type
from .region import Region, UnreadableError

FATBIN_SECTIONS = (".nv_fatbin", "__nv_relfatbin")
BUNDLE_SECTION = ".hip_fatbin"

# NVIDIA does not document the format. These are the values that nvcc 13 writes, as cuobjdump
# reads them.
FATBIN = b"\x50\xed\x55\xba"
FATBIN_HEADER_SIZE, IMAGE_HEADER_SIZE = 16, 48
IMAGE_KINDS = {1: "compute", 2: "sm", 8: "lto"}
DEBUG = 0x2
COMPRESSIONS = {0x1000: "zlib", 0x2000: "lz4", 0x8000: "zstd"}
SUFFIXES = {0x100000: "a", 0x200000: "f"}

BUNDLE = b"__CLANG_OFFLOAD_BUNDLE__"
COMPRESSED_BUNDLE = b"CCOB"
# By version: the sizes of the whole and of the bundle within, and where the stream starts.
COMPRESSED_LAYOUTS = {2: ("<II", 24), 3: ("<QQ", 32)}


@dataclass(frozen=True)
class Image:
    """Code for one architecture."""

    architecture: str
    compression: str
    debug: bool
    size: int


def holds_device_code(section: Section) -> bool:
    return section.name in (*FATBIN_SECTIONS, BUNDLE_SECTION)


def images(elf: Elf) -> Iterator[Image]:
    for section in elf.sections:
        if holds_device_code(section) and section.header.type != Type.NOBITS:
            read = _bundles if section.name == BUNDLE_SECTION else _fatbins
            yield from read(elf.contents(section))


def _fatbins(section: Region) -> Iterator[Image]:
    end = 0
    while (start := section.find(FATBIN, end)) >= 0:
        header_size, size = section.unpack("<6xHQ", start)
        if header_size < FATBIN_HEADER_SIZE:
            raise UnreadableError(f"damaged: a fatbin's header in {section.name} is too short")
        yield from _fatbin(section.part("a fatbin", start + header_size, size))
        end = start + header_size + size


def _fatbin(fatbin: Region) -> Iterator[Image]:
    offset = 0
    while offset < fatbin.size:
        kind, header_size, size, number, flags = fatbin.unpack("<H2xIQ12xI8xQ", offset)
        if header_size < IMAGE_HEADER_SIZE:
            raise UnreadableError("damaged: an image's header in a fatbin is too short")
        offset += fatbin.part("an image", offset, header_size + size).size
        suffix = "".join(letter for bit, letter in SUFFIXES.items() if flags & bit)
        yield Image(
            architecture=f"{IMAGE_KINDS.get(kind, 'other')}_{number}{suffix}",
            compression=next((name for bit, name in COMPRESSIONS.items() if flags & bit), "none"),
            debug=bool(flags & DEBUG),
            size=header_size + size,
        )


def _bundles(section: Region) -> Iterator[Image]:
    # Zeros pad each bundle to its alignment.
    offset = 0
    while offset < section.size:
        size = 1
        if section.starts_with(BUNDLE, offset):
            bundle = section.part("an offload bundle", offset, section.size - offset)
            entries, size = _entries(bundle)
            yield from (Image(gpu, "none", _has_debug(code), code.size) for gpu, code in entries)
        elif section.starts_with(COMPRESSED_BUNDLE, offset):
            found, size = _compressed_bundle(section, offset)
            yield from found
        offset += size
        offset += -offset % 8


def _entries(bundle: Region) -> tuple[list[tuple[str, Region]], int]:
    """The code for each GPU, and the size of the bundle."""
    (count,) = bundle.unpack("<Q", len(BUNDLE))
    entries = []
    offset = end = len(BUNDLE) + 8
    for _ in range(count):
        start, size, length = bundle.unpack("<QQQ", offset)
        target = bundle.read(offset + 24, length).decode(errors="backslashreplace")
        offset += 24 + length
        end = max(end, offset, start + size)
        if not target.startswith("host-"):
            entries.append((target.rpartition("--")[2], bundle.part(target, start, size)))
    return entries, end


def _has_debug(code: Region) -> bool:
    return code.starts_with(b"\x7fELF") and any(s.name == ".debug_info" for s in Elf(code).sections)


def _compressed_bundle(section: Region, offset: int) -> tuple[list[Image], int]:
    """The images, which share the stored size by their own sizes, and that size."""
    version, method = section.unpack("<4xHH", offset)
    compression = "zstd" if method else "zlib"
    if version not in COMPRESSED_LAYOUTS:  # Where it ends is not known.
        size = section.size - offset
        return [Image("unknown", compression, False, size)], size
    layout, header_size = COMPRESSED_LAYOUTS[version]
    size, full_size = section.unpack(layout, offset + 8)
    stream = section.part("a compressed bundle", offset + header_size, size - header_size)
    try:
        expanded = (_unzstd if method else _unzlib)(stream.read(0, stream.size), full_size)
    except (zlib.error, ValueError, MemoryError, OverflowError):
        raise UnreadableError("damaged: a compressed bundle does not expand") from None
    if expanded is None:
        return [Image("unknown", compression, False, size)], size
    entries, _ = _entries(Region.of_bytes(stream.name, expanded))
    total = sum(code.size for _, code in entries) or 1
    return [
        Image(gpu, compression, _has_debug(code), size * code.size // total)
        for gpu, code in entries
    ], size


def _unzlib(stream: bytes, size: int) -> bytes:
    return zlib.decompressobj().decompress(stream, size)


def _unzstd(stream: bytes, size: int) -> Optional[bytes]:
    """None on a system without libzstd, since Python has no decoder of its own before 3.14."""
    try:
        decompress = ctypes.CDLL("libzstd.so.1").ZSTD_decompress
    except OSError:
        return None
    decompress.argtypes = [ctypes.c_char_p, ctypes.c_size_t] * 2
    decompress.restype = ctypes.c_size_t
    output = ctypes.create_string_buffer(size)
    if decompress(output, size, stream, len(stream)) != size:
        raise ValueError
    return output.raw
