"""Derives the C and Fortran interfaces from the entry points in src/api.

An entry point is a documented C++ function whose comment ends with its C name:

    // @header magma_?batched.h

    /// The contract, which becomes the comment in the header.
    /// @api magma_?geqrf_batched
    template <Scalar T>
    Status geqrf_batched(magma_int_t m, T** dA_array, ...) {

A `?` expands to s, d, c and z, with T, Real<T> and Single<T> as their types, and `[sd]` to just
those two. A tag may list several names. `@header` holds until the next one. A function that returns
Status reports failure by its code. A CallSite parameter becomes `func`, `file` and `line`. An
InfoOut parameter becomes `info`, which gets the status too; with StatusInInfo, only `info` does.
The file ends by including its own "forwarders/<stem>.inc".

The entry points of libmagma_sparse are in sparse/api, and are known by their namespace. There
Sparse<T>, SolverPar<T>, PrecondPar<T> and Opts<T> are the structs of magmasparse_types.h.

The Fortran modules follow without a tag. fortran_model.py tells device memory from the host's by
the parameter's name, and lists the exceptions.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import emit
import fortran
from model import Source
from parse import ParseError, parse


def write_if_changed(path: Path, text: str) -> None:
    """Keeps the time stamp of a file that is up to date."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main() -> None:
    """Runs the command line."""
    parser = argparse.ArgumentParser(
        prog="apigen", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("product", choices=("headers", "glue", "fortran"))
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("sources", type=Path, nargs="+", help="files of entry points")
    parser.add_argument(
        "--naming", type=Path, nargs="*", default=[], help="more files for magma_xerbla to know"
    )
    parser.add_argument("--ilp64", action="store_true", help="64-bit integers in Fortran")
    arguments = parser.parse_args()
    products: dict[str, Callable[[list[Source]], dict[str, str]]] = {
        "headers": emit.headers,
        "glue": lambda sources: emit.glue(sources, [parse(path) for path in arguments.naming]),
        "fortran": lambda sources: fortran.files(sources, arguments.ilp64),
    }
    try:
        sources = [parse(path) for path in arguments.sources]
        for name, text in products[arguments.product](sources).items():
            write_if_changed(arguments.folder / name, text)
    except (ParseError, OSError) as error:
        sys.exit(f"apigen: {error}")


if __name__ == "__main__":
    main()
