"""Turns the CSV files of `make bench` into plots and tables, in the same folder."""

import argparse
import sys
from pathlib import Path

import plots
from results import ROUTINES, Row, mean_speed_up, rows, sweeps


def digits(ms: float) -> str:
    return f"{ms:#.3g}".rstrip(".")


def table(of: list[Row]) -> str:
    lines = [
        "| | Shape | Batch | Tephra | Vendor | MAGMA | Floor | Speed-up |",
        "|---|--:|--:|--:|--:|--:|--:|--:|",
    ]
    for row in of:
        times = " | ".join(map(digits, (row.ms, row.vendor_ms, row.magma_ms, row.floor_ms)))
        lines.append(
            f"| `{row.precision}` | {row.shape} | {row.batch:,} | {times} | {row.speed_up:.2f} |"
        )
    return "\n".join([*lines, f"| | Mean | | | | | | **{mean_speed_up(of):.2f}** |"])


def report(folder: Path, card: str) -> None:
    files = {"orders.svg": plots.orders(sweeps(folder), card), "tables.md": ""}
    for routine in ROUTINES:
        own = rows(folder, routine)
        files[f"{routine}.svg"] = plots.comparison(routine, own, card)
        files["tables.md"] += f"## {routine}\n\n{table(own)}\n\n"
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
        print("wrote", folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--card", default="this GPU", help="for the titles, as in 'an H100'")
    arguments = parser.parse_args()
    try:
        report(arguments.folder, arguments.card)
    except (OSError, KeyError, ValueError) as failure:
        sys.exit(f"report.py: {failure}")


if __name__ == "__main__":
    main()
