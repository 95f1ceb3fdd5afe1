"""Draws the benchmarks' figures as SVG."""

import math
from dataclasses import dataclass

from results import PRECISIONS, ROUTINES, Row, mean_speed_up

BLUE, AMBER, GREY, RULE = "#0b63b6", "#e69f00", "#8b949e", "#e1e4e8"
WORDS = {"d": "double", "s": "single"}
WIDTH, TOP = 860, 78


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{style}>{words}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<path d="M{x:.1f} {y:.1f}h{width:.1f}v{height}H{x:.1f}z" fill="{colour}"/>'


def picture(height: int, title: str, legend: dict[str, str], parts: list[str]) -> str:
    head = [box(0, 0, WIDTH, height, "white"), text(16, 24, title, style=' font-size="15"')]
    for i, (name, colour) in enumerate(legend.items()):
        head += [box(16 + 170 * i, 36, 10, 10, colour), text(32 + 170 * i, 45, name)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
            'font-family="sans-serif" font-size="12" fill="#24292f">',
            *head,
            *parts,
            "</svg>\n",
        ]
    )


@dataclass
class Scale:
    """Lays the values from 0 to `most` along `length` pixels."""

    most: float
    start: float
    length: float

    def __call__(self, value: float) -> float:
        return self.start + self.length * value / self.most

    def ticks(self) -> list[float]:
        """Up to six, at round numbers."""
        unit = 10.0 ** math.floor(math.log10(self.most / 6))
        step = next(k * unit for k in (1, 2, 5, 10) if 6 * k * unit >= self.most)
        return [i * step for i in range(int(self.most / step) + 1)]


def comparison(routine: str, rows: list[Row], card: str) -> str:
    """Three bars for each shape, in a panel for each precision."""
    pitch, bar = 27, 7
    legend = {"Tephra": BLUE, "MAGMA 2.10": AMBER, "cuBLAS or cuSOLVER": GREY}
    most = 1.12 * max(row.tflops * max(1, 1 / row.speed_up) for row in rows)
    bottom = TOP + pitch * len(rows) // len(PRECISIONS)
    parts = []
    for panel, precision in enumerate(PRECISIONS):
        x = Scale(most, 92 + panel * WIDTH / 2, WIDTH / 2 - 110)
        parts.append(text(x(0), TOP - 8, f"Tflop/s in {WORDS[precision]} precision"))
        for tick in x.ticks():
            parts.append(box(x(tick), TOP, 1, bottom - TOP, RULE))
            parts.append(text(x(tick), bottom + 14, f"{tick:g}", "middle"))
        for i, row in enumerate(row for row in rows if row.precision == precision):
            y = TOP + 3 + i * pitch
            rates = [row.tflops * row.ms / ms for ms in (row.ms, row.magma_ms, row.vendor_ms)]
            parts.append(text(x(0) - 6, y + 2 * bar, row.shape, "end"))
            parts.append(text(x(max(rates)) + 4, y + bar + 1, f"{row.speed_up:.1f}&#215;"))
            for k, (rate, colour) in enumerate(zip(rates, legend.values())):
                parts.append(box(x(0), y + k * bar, x(rate) - x(0), bar, colour))
    title = f"Batched {routine} on {card}: {mean_speed_up(rows):.2f} times the best peer's speed"
    return picture(bottom + 24, title, legend, parts)


def orders(rates: dict[str, dict[int, float]], card: str) -> str:
    """The rate at every order, in a panel for each routine."""
    height, share = 220, WIDTH / len(ROUTINES)
    colours = dict(zip(PRECISIONS, (BLUE, AMBER)))
    y = Scale(max(max(own.values()) for own in rates.values()), TOP + height, -height)
    parts = []
    for panel, routine in enumerate(ROUTINES):
        x = Scale(max(max(own) for own in rates.values()), 40 + panel * share, share - 60)
        parts.append(text(x(0), TOP - 8, f"Tflop/s of {routine}, by order"))
        for tick in y.ticks():
            parts.append(box(x(0), y(tick), x.length, 1, RULE))
            parts.append(text(x(0) - 5, y(tick) + 4, f"{tick:g}", "end"))
        parts += [text(x(tick), y(0) + 15, f"{tick:g}", "middle") for tick in x.ticks()]
        for precision, colour in colours.items():
            own = rates.get(precision + routine, {})
            points = " ".join(f"{x(n):.1f},{y(rate):.1f}" for n, rate in own.items())
            parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
    legend = {WORDS[precision]: colour for precision, colour in colours.items()}
    return picture(TOP + height + 26, f"Batched factorizations on {card}", legend, parts)
