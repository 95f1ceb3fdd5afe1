"""Reads the figures that the benchmarks write, and sets the peers' beside them."""

import csv
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PEERS = Path(__file__).with_name("peers.csv")
ROUTINES = ("geqrf", "getrf", "potrf")
PRECISIONS = ("d", "s")


@dataclass(frozen=True)
class Row:
    """One of the peers' shapes. Times are in milliseconds."""

    precision: str
    m: int
    n: int
    batch: int
    ms: float
    vendor_ms: float
    magma_ms: float
    floor_ms: float
    tflops: float

    @property
    def shape(self) -> str:
        return f"{self.m}\N{MULTIPLICATION SIGN}{self.n}"

    @property
    def speed_up(self) -> float:
        return min(self.vendor_ms, self.magma_ms) / self.ms


def _records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def rows(folder: Path, routine: str) -> list[Row]:
    """Those that ROUTINE.csv has a time for, in the peers' order."""
    key = ("routine", "precision", "m", "n", "batch")
    ours = {
        (*(record[name] for name in key), record["figure"]): float(record["value"])
        for record in _records(folder / f"{routine}.csv")
    }
    found = []
    for peer in _records(PEERS):
        shape = tuple(peer[name] for name in key)
        if (*shape, "ms") in ours:
            found.append(
                Row(
                    precision=peer["precision"],
                    m=int(peer["m"]),
                    n=int(peer["n"]),
                    batch=int(peer["batch"]),
                    ms=ours[(*shape, "ms")],
                    vendor_ms=float(peer["vendor_ms"]),
                    magma_ms=float(peer["magma_2_10_ms"]),
                    floor_ms=float(peer["floor_ms"]),
                    tflops=ours[(*shape, "Tflop/s")],
                )
            )
    if not found:
        raise ValueError(f"{folder / routine}.csv has none of the peers' shapes")
    return found


def mean_speed_up(of: list[Row]) -> float:
    return statistics.geometric_mean(row.speed_up for row in of)


def sweeps(folder: Path) -> dict[str, dict[int, float]]:
    """For a name such as dgeqrf, the lowest Tflop/s at each order in cliffs.csv."""
    rates: dict[str, dict[int, float]] = defaultdict(dict)
    for record in _records(folder / "cliffs.csv"):
        own, order = rates[record["precision"] + record["routine"]], int(record["n"])
        rate = float(record["gflops"]) / 1000
        own[order] = min(own.get(order, rate), rate)
    return rates
