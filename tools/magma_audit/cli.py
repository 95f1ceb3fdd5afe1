"""Reports on ELF libraries, programs, objects and archives: size by section, headroom to the 2 GiB
that relocations reach, GPU architectures, and what would break a link or a load, with its remedy.

The exit status is 1 if a file has a fault, 2 if one cannot be read, and 0 otherwise.
"""

import argparse
import json
import signal
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import checks, report
from .facts import gather, is_binary
from .region import UnreadableError


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="magma-audit", description=__doc__)
    add = parser.add_argument
    add("paths", type=Path, nargs="+", metavar="PATH", help="a file, or a folder to search")
    add("--json", action="store_true", help="print one JSON array, with an object for each file")
    add("--strict", action="store_true", help="fail on warnings too")
    add(
        "--ignore",
        action="append",
        default=[],
        choices=checks.RULES,
        metavar="RULE",
        help=f"leave out one of: {', '.join(checks.RULES)}",
    )
    add(
        "--min-headroom",
        type=int,
        default=256,
        metavar="MIB",
        help="less headroom than this is a fault (default: %(default)s)",
    )
    return parser.parse_args()


def _worth_reading(path: Path) -> bool:
    try:
        return not path.is_symlink() and path.is_file() and is_binary(path)
    except OSError:
        return True  # So that the failure is reported.


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    """A folder without binaries stands for itself, and is then refused."""
    for path in paths:
        found = sorted(filter(_worth_reading, path.rglob("*"))) if path.is_dir() else []
        yield from found or [path]


def main() -> int:
    """Runs the command line, and gives the exit status."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    arguments = _arguments()
    status = 0
    records: list[dict[str, object]] = []
    for path in _files(arguments.paths):
        try:
            if path.is_dir():
                raise UnreadableError("a folder without ELF files or archives")
            facts = gather(path)
        except (UnreadableError, OSError) as error:
            print(f"magma-audit: {path}: {error}", file=sys.stderr)
            records.append({"path": str(path), "error": str(error)})
            status = 2
            continue
        findings = checks.findings(facts, arguments.min_headroom * 2**20)
        findings = [finding for finding in findings if finding.rule not in arguments.ignore]
        if any(arguments.strict or finding.severity == "fault" for finding in findings):
            status = max(status, 1)
        if arguments.json:
            records.append(report.as_json(path, facts, findings))
        else:
            print(report.as_text(path, facts, findings))
    if arguments.json:
        print(json.dumps(records, indent=2))
    return status
