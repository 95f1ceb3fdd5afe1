"""Reads the entry points of a file in src/api or sparse/api."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

from model import DENSE, PRECISIONS, SPARSE, Function, Library, Parameter, Precision, Source

INTRODUCTION = re.compile(r"(?:// [^@\n].*\n)+")
HEADER_TAG = re.compile(r"^// @header (\S+)$", re.MULTILINE)
API_TAG = re.compile(r"^(?P<doc>(?:///.*\n)*?)/// @api (?P<name>\S.*)\n", re.MULTILINE)
SIGNATURE = re.compile(
    r"(?P<template>template <\w+ T>\s+)?"
    r"(?P<returns>[\w *<>]+?)\s+(?P<name>\w+)\((?P<parameters>[^()]*)\)\s*\{"
)
PARAMETER = re.compile(r"((?:[\w *]|<T>)+?) (\w+)")
LETTERS = re.compile(r"\?|\[[sdcz]+\]")
SCALAR = re.compile(r"\bT\b")

CALL_SITE = (
    Parameter("const char*", "func"),
    Parameter("const char*", "file"),
    Parameter("int", "line"),
)
INFO = Parameter("magma_int_t*", "info")
STATUS_TYPES = {"Status": "magma_int_t", "StatusInInfo": "void"}
STRUCTS = {
    "Sparse<T>": "magma_?_matrix",
    "SolverPar<T>": "magma_?_solver_par",
    "PrecondPar<T>": "magma_?_preconditioner",
    "Opts<T>": "magma_?opts",
}


class ParseError(Exception):
    """An entry point is not written as the generator expects."""


def parse(path: Path) -> Source:
    """The entry points of one file, with each template expanded in four precisions."""
    text = path.read_text(encoding="utf-8")
    opening = INTRODUCTION.match(text)
    if opening is None and API_TAG.search(text):
        raise ParseError(f"{path}:1: the file does not open with a comment")
    library = SPARSE if f"namespace {SPARSE.namespace} " in text else DENSE
    functions: list[Function] = []
    for tag in API_TAG.finditer(text):
        try:
            functions += _expand(text, tag, library)
        except ParseError as error:
            line = text.count("\n", 0, tag.end())
            raise ParseError(f"{path}:{line}: {tag['name']} {error}") from None
    return Source(path.stem, library, _uncomment(opening[0] if opening else ""), tuple(functions))


def _expand(text: str, tag: re.Match[str], library: Library) -> Iterator[Function]:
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

    names = list(_names(tag["name"]))
    for name, precision in names:
        letter = precision.letter if precision else "?"
        parameters, arguments = _parameters(signature["parameters"], precision)
        callee = f"{library.namespace}::{signature['name']}" + (
            f"<{precision.cxx_type}>" if precision else ""
        )
        call = f"{callee}({', '.join(arguments)})"
        c_type, cxx_type = _types(signature["returns"], precision)
        yield Function(
            name=name,
            letter=letter,
            returns=STATUS_TYPES.get(c_type, c_type),
            guard="status_of" if c_type in STATUS_TYPES else "value_of",
            parameters=tuple(parameters),
            call=call if c_type == cxx_type else f"std::bit_cast<{c_type}>({call})",
            has_info="InfoOut " in signature["parameters"],
            linted=name == names[-1][0],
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
        if declaration.startswith("InfoOut "):
            parameters.append(INFO)
            arguments.append("{}")
            continue
        match = PARAMETER.fullmatch(declaration)
        if match is None:
            raise ParseError(f"has a parameter that C cannot declare: {declaration}")
        c_type, cxx_type = _types(match[1], precision)
        name = match[2]
        parameters.append(Parameter(c_type, name))
        arguments.append(name if c_type == cxx_type else f"std::bit_cast<{cxx_type}>({name})")
    return parameters, arguments


def _types(text: str, precision: Optional[Precision]) -> tuple[str, str]:
    """A type in terms of T, as C and as C++ spell it."""
    if precision is None:
        return text, text
    if "Single<T>" in text:
        return _types(text.replace("Single<T>", "T"), precision.single)
    for alias, struct in STRUCTS.items():
        text = text.replace(alias, struct.replace("?", precision.letter))
    text = text.replace("Real<T>", precision.real_type)
    return SCALAR.sub(precision.c_type, text), SCALAR.sub(precision.cxx_type, text)


def _uncomment(comment: str) -> tuple[str, ...]:
    return tuple(line.lstrip("/")[1:] for line in comment.splitlines())
