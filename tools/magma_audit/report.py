"""The report on one file, for people and for programs."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from .checks import Finding, amount
from .facts import Facts

LARGEST_SECTIONS = 6


def as_json(path: Path, facts: Facts, findings: Sequence[Finding]) -> dict[str, object]:
    return {
        "path": str(path),
        "kind": facts.kind,
        "size": facts.size,
        "sections": facts.sections,
        "headroom": facts.headroom,
        "device_code": [asdict(image) for image in facts.images],
        "needed": {d.name: str(d.path) if d.path else None for d in facts.needed},
        "search_path": facts.search_path,
        "findings": [asdict(finding) for finding in findings],
    }


def as_text(path: Path, facts: Facts, findings: Sequence[Finding]) -> str:
    sizes = list(facts.sections.items())
    largest, others = sizes[:LARGEST_SECTIONS], sizes[LARGEST_SECTIONS:]
    if others:
        largest.append((f"{len(others)} others", sum(size for _, size in others)))
    estimate = "" if facts.linked else ", if all of it is linked in the default layout"
    groups = {
        "sections": [f"{name:<20}{amount(size):>12}" for name, size in largest],
        "headroom": [amount(facts.headroom) + estimate],
        "device code": [
            f"{image.architecture:<20}{amount(image.size):>12}  compression: {image.compression}"
            + (", debug" if image.debug else "")
            for image in facts.images
        ],
        "needs": [f"{d.name:<24} {d.path or 'not found'}" for d in facts.needed],
        "searches": facts.search_path,
    }
    lines = [f"{path}: {facts.kind}, {amount(facts.size)}"]
    for title, rows in groups.items():
        lines += [f"  {'' if i else title:<13}{row}" for i, row in enumerate(rows)]
    for finding in findings:
        lines.append(f"  {finding.severity} [{finding.rule}]: {finding.message}")
        remedy = textwrap.wrap(finding.remedy, 90, break_on_hyphens=False)
        lines += [f"    {line}" for line in remedy]
    return "\n".join(lines) + "\n"
