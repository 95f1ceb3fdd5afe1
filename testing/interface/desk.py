"""What a thread needs to make calls: a queue, and memory in which to lay out their arrays."""

import ctypes

from library import magma

ALIGNMENT = 256


def made(routine, *arguments, first=True):
    """What a routine gives through its first or its last parameter."""
    result = ctypes.c_void_p()
    pointer = ctypes.byref(result)
    magma(routine, *((pointer, *arguments) if first else (*arguments, pointer)))
    assert result.value, f"magma_{routine} gave nothing"
    return result.value


class Desk:
    """Serves one call at a time. It makes a queue unless it is given one."""

    def __init__(self, queue=None, size=1 << 20):
        self.queue = queue or made("queue_create", 0, first=False)
        self.event = made("event_create")
        self.size = size
        self.device = made("malloc", size)
        self.host = made("malloc_cpu", size)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        magma("free_cpu", self.host)
        magma("free", self.device)
        magma("event_destroy", self.event)
        magma("queue_destroy", self.queue)

    def read(self, address, size, on_device):
        if not on_device:
            return ctypes.string_at(address, size)
        buffer = ctypes.create_string_buffer(size)
        magma("getvector", size, 1, address, 1, buffer, 1, self.queue)
        return buffer.raw


class Image:
    """Arrays one after another, as they are to be in one side of a desk when a call starts."""

    def __init__(self, desk, on_device):
        self._desk, self._on_device = desk, on_device
        self._start = desk.device if on_device else desk.host
        self._bytes = bytearray()
        self._parts = {}

    def add(self, content, name=None):
        """Gives the address. Only what has a name is read back."""
        offset = len(self._bytes)
        self._bytes += bytes(content)
        if name:
            self._parts[name] = slice(offset, len(self._bytes))
        self._bytes += bytes(-len(self._bytes) % ALIGNMENT)
        assert len(self._bytes) <= self._desk.size, "the desk is too small"
        return self._start + offset

    def write(self):
        content = bytes(self._bytes)
        if self._on_device:
            magma("setvector", len(content), 1, content, 1, self._start, 1, self._desk.queue)
        else:
            ctypes.memmove(self._start, content, len(content))

    def read(self):
        """The named arrays, as they are once the queue is idle."""
        now = self._desk.read(self._start, len(self._bytes), self._on_device)
        return {name: now[part] for name, part in self._parts.items()}
