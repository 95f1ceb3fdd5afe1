"""Writes the C that follows from the entry points. Each product maps file names to contents."""

import re
import textwrap
from collections.abc import Sequence

from memory import Place, place
from model import Function, Library, Source

COLUMNS = 100
# The parameters that count rows, columns or matrices, and the files whose routines need no limit on
# them: those count in 64 bits, or check what they hand to the vendor.
DIMENSION = re.compile(r"(max_)?([mnk]|minmn)|nrhs|num_(rows|cols)|length|batch(Count|Size)")
UNLIMITED = ("auxiliary", "blas", "copy")
NOTICE = "/* Generated from {} by tools/apigen. Edit there, and build the target `headers`. */"


def headers(sources: Sequence[Source]) -> dict[str, str]:
    """The public headers that declare the functions."""
    owners = {f.header: source.library for source in sources for f in source.functions}
    return {name: _header(name, owners[name], sources) for name in sorted(owners)}


def glue(sources: Sequence[Source], others: Sequence[Source]) -> dict[str, str]:
    """What one library's build needs: forwarders, exports, and signatures, those of others too."""
    (library,) = {source.library for source in sources}
    functions = [function for source in sources for function in source.functions]
    files = {f"forwarders/{source.stem}.inc": _forwarders(source) for source in sources}
    files["signatures.cpp"] = _signatures(library, [*sources, *others])
    files["exports.map"] = _export_list(library, functions)
    return files


def _notice(library: Library) -> str:
    return NOTICE.format(library.folder)


def _header(name: str, library: Library, sources: Sequence[Source]) -> str:
    guard = name.upper().replace(".", "_")
    blocks = [
        f"{_notice(library)}\n#ifndef {guard}\n#define {guard}",
        f'#include "{library.types}"',
        '#ifdef __cplusplus\nextern "C" {\n#endif',
    ]
    for source in sources:
        declared = [function for function in source.functions if function.header == name]
        if declared:
            rule = "-" * (COLUMNS - 6)
            blocks.append(_comment("/*", (rule, *source.introduction, rule)))
            blocks += [f"{_comment('/**', _contract(f))}\n{prototype(f)};" for f in declared]
    blocks += ["#ifdef __cplusplus\n}\n#endif", "#endif"]
    return "\n\n".join(blocks) + "\n"


def _contract(function: Function) -> list[str]:
    """Its author's words, and then what follows from its declaration."""
    facts = []
    for where in Place:
        if arrays := [p.name for p in function.parameters if place(function.name, p) is where]:
            facts.append(f"{where.value}: {', '.join(arrays)}.")
    failures = "minus the position of an illegal argument, or a MAGMA_ERR_ code."
    if function.has_info:
        subject = "`info`" if function.returns == "void" else "Returns `info`, which"
        facts.append(f"{subject} is negative after a failure: {failures}")
    elif function.guard == "status_of" and "minus" not in " ".join(function.doc):
        facts.append(f"Returns 0, {failures}" if function.parameters else "Returns 0 on success.")
    lines = textwrap.wrap(" ".join(facts), COLUMNS - len(" * "))
    return [*function.doc, *([""] if lines else []), *lines]


def _comment(opener: str, lines: Sequence[str]) -> str:
    first, *rest = lines
    text = "\n".join([f"{opener} {first}", *(f" * {line}".rstrip() for line in rest)])
    fits = len(text.splitlines()[-1]) + len(" */") <= COLUMNS
    return text + (" */" if fits else "\n */")


def prototype(function: Function) -> str:
    opening = f"{function.returns} {function.name}("
    parameters = [str(parameter) for parameter in function.parameters] or ["void"]
    one_line = opening + ", ".join(parameters) + ")"
    if len(one_line) < COLUMNS:
        return one_line
    lines = [opening, "   "]
    for parameter in parameters:
        if len(f"{lines[-1]} {parameter});") > COLUMNS:
            lines.append("   ")
        lines[-1] += f" {parameter},"
    return "\n".join(lines).removesuffix(",") + ")"


def _dimensions(source: Source, function: Function) -> list[str]:
    if source.stem in UNLIMITED or function.name.endswith("_nb"):
        return []
    integers = (p.name for p in function.parameters if p.type == "magma_int_t")
    return [name for name in integers if DIMENSION.fullmatch(name)]


def _forwarders(source: Source) -> str:
    blocks = [_notice(source.library), "#include <bit>"]
    for function in source.functions:
        steps = [f"TEPHRA_LIMIT_DIMENSION({name});" for name in _dimensions(source, function)]
        work = " ".join([*steps, f"return {function.call};"])
        guard = f"{source.library.namespace}::{function.guard}"
        body = f'{guard}("{function.name}", [&] {{ {work} }})'
        if function.has_info:
            body = f"tephra::api::stored_in(info, {body})"
        keyword = "" if function.returns == "void" else "return "
        text = f'extern "C" TEPHRA_EXPORT {prototype(function)} {{\n  {keyword}{body};\n}}'
        # As with TEPHRA_FOR_EACH_SCALAR, one precision is enough for clang-tidy.
        blocks.append(text if function.linted else f"#ifndef __clang_analyzer__\n{text}\n#endif")
    return "\n\n".join(blocks) + "\n"


def _signatures(library: Library, sources: Sequence[Source]) -> str:
    def names(function: Function) -> str:
        return "".join(f"{parameter.name} " for parameter in function.parameters)

    rows = "".join(
        f'      {{"{function.name}", "{names(function)}"}},\n'
        for source in sources
        for function in source.functions
    )
    return (
        f'{_notice(library)}\n#include "src/api/boundary.hpp"\n\n'
        "std::span<const tephra::api::Signature> tephra::api::signatures() {\n"
        f"  static constexpr Signature table[] = {{\n{rows}  }};\n"
        "  return table;\n"
        "}\n"
    )


def _export_list(library: Library, functions: Sequence[Function]) -> str:
    symbols = [*(function.name for function in functions), *library.other_exports]
    names = "".join(f"    {symbol};\n" for symbol in symbols)
    return f"{_notice(library)}\n{{\n  global:\n{names}  local: *;\n}};\n"
