"""Reads the entry points of a file in src/api."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

from model import PRECISIONS, Function, Parameter, Precision, Source

INTRODUCTION = re.compile(r"(?:// [^@\n].*\n)+")
HEADER_TAG = re.compile(r"^// @header (\S+)$", re.MULTILINE)
API_TAG = re.compile(r"^(?P<doc>(?:///.*\n)*?)/// @api (?P<name>\S.*)\n", re.MULTILINE)
SIGNATURE = re.compile(
    r"(?P<template>template <\w+ T>\s+)?"
    r"(?P<returns>[\w *]+?)\s+(?P<name>\w+)\((?P<parameters>[^()]*)\)\s*\{"
)
PARAMETER = re.compile(r"([\w *]+?) (\w+)")
LETTERS = re.compile(r"\?|\[[sdcz]+\]")
SCALAR = re.compile(r"\bT\b")

CALL_SITE = (
    Parameter("const char*", "func"),
    Parameter("const char*", "file"),
    Parameter("int", "line"),
)


class ParseError(Exception):
    """An entry point is not written as the generator expects."""


def parse(path: Path) -> Source:
    """The entry points of one file, with each template expanded in four precisions."""
    text = path.read_text(encoding="utf-8")
    opening = INTRODUCTION.match(text)
    if opening is None:
        raise ParseError(f"{path}:1: the file does not open with a comment")
    functions: list[Function] = []
    for tag in API_TAG.finditer(text):
        try:
            functions += _expand(text, tag)
        except ParseError as error:
            line = text.count("\n", 0, tag.end())
            raise ParseError(f"{path}:{line}: {tag['name']} {error}") from None
    return Source(path.stem, _uncomment(opening[0]), tuple(functions))


def _expand(text: str, tag: re.Match[str]) -> Iterator[Function]:
    headers = HEADER_TAG.findall(text, 0, tag.start())
    signature = SIGNATURE.match(text, tag.end())
    if not tag["doc"]:
        raise ParseError("has no documentation")
    if not headers:
        raise ParseError("comes before any @header")
    if signature is None:
        raise ParseError("is not followed by a definition")
    if bool(LETTERS.search(tag["name"])) != bool(signature["template"]):
        raise ParseError("must have a ? or [...] exactly if it is a template on T")

    for name, precision in _names(tag["name"]):
        letter = precision.letter if precision else "?"
        parameters, arguments = _parameters(signature["parameters"], precision)
        callee = signature["name"] + (f"<{precision.cxx_type}>" if precision else "")
        returns_status = signature["returns"] == "Status"
        yield Function(
            name=name,
            returns="magma_int_t" if returns_status else signature["returns"],
            returns_status=returns_status,
            parameters=tuple(parameters),
            call=f"{callee}({', '.join(arguments)})",
            doc=_uncomment(tag["doc"].replace("magma_?", f"magma_{letter}")),
            header=headers[-1].replace("?", letter),
        )


def _names(patterns: str) -> Iterator[tuple[str, Optional[Precision]]]:
    """The C names that a tag stands for, each with its precision if it has one."""
    for pattern in patterns.split():
        letters = LETTERS.search(pattern)
        if letters is None:
            yield pattern, None
            continue
        for precision in PRECISIONS:
            if letters[0] == "?" or precision.letter in letters[0]:
                yield LETTERS.sub(precision.letter, pattern), precision


def _parameters(text: str, precision: Optional[Precision]) -> tuple[list[Parameter], list[str]]:
    """The C parameters, and the arguments that pass them on to C++."""
    parameters: list[Parameter] = []
    arguments: list[str] = []
    for declaration in filter(None, (" ".join(part.split()) for part in text.split(","))):
        if declaration.startswith("CallSite "):
            parameters += CALL_SITE
            arguments.append("{" + ", ".join(p.name for p in CALL_SITE) + "}")
            continue
        match = PARAMETER.fullmatch(
            declaration.replace("Real<T>", precision.real_type) if precision else declaration
        )
        if match is None:
            raise ParseError(f"has a parameter that C cannot declare: {declaration}")
        c_type = cxx_type = match[1]
        if precision:
            c_type = SCALAR.sub(precision.c_type, c_type)
            cxx_type = SCALAR.sub(precision.cxx_type, cxx_type)
        name = match[2]
        parameters.append(Parameter(c_type, name))
        arguments.append(name if c_type == cxx_type else f"std::bit_cast<{cxx_type}>({name})")
    return parameters, arguments


def _uncomment(comment: str) -> tuple[str, ...]:
    return tuple(line.lstrip("/")[1:] for line in comment.splitlines())
