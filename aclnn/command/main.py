"""The `aclnn` command."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import aclnn
from aclnn.command.info import info
from aclnn.command.run import run_program
from aclnn.conformance.command import conform
from aclnn.host.prefix import compile_flags, ensure_prefix, find_libpython, link_flags
from kernels_c import INCLUDE_DIR

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _about() -> None:
    """Ascend's aclnn operator runtime, on the CPU."""


app.command()(info)


@app.command(
    add_help_option=False,
    context_settings={
        "allow_extra_args": True,
        "allow_interspersed_args": False,
        "ignore_unknown_options": True,
    },
)
def run(context: typer.Context) -> None:
    """Run SCRIPT, or -m MODULE, with `import asc` and `import torch_npu` working with no NPU."""
    raise typer.Exit(run_program(context.args))


app.command()(conform)


@app.command()
def package(
    module: Annotated[str, typer.Argument(help="A .py file, or a name that can be imported.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where it goes.")],
) -> None:
    """Make a module's operators callable from C: their headers, and libcust_opapi.so."""
    from aclnn.packaging.checks import PackageError
    from aclnn.packaging.package import package_module

    try:
        print(*package_module(module, output), sep="\n")
    except PackageError as error:
        print(f"aclnn package: {error}", file=sys.stderr)
        raise typer.Exit(2) from None


@app.command()
def config(
    cflags: Annotated[bool, typer.Option("--cflags", help="The compiler's flags.")] = False,
    libs: Annotated[bool, typer.Option("--libs", help="The linker's flags.")] = False,
    prefix: Annotated[
        bool, typer.Option("--prefix", help="A folder shaped like a CANN installation.")
    ] = False,
) -> None:
    """Show how to build a C or C++ host: cc app.c $(aclnn config --cflags --libs)."""
    if not (cflags or libs or prefix):
        raise typer.BadParameter("give --cflags, --libs or --prefix")
    if not (INCLUDE_DIR / "acl/acl.h").is_file():
        sys.exit(f"aclnn config: the headers are missing from {INCLUDE_DIR}; reinstall aclnn")
    try:
        root = ensure_prefix()
    except OSError as error:
        sys.exit(f"aclnn config: {error}; set XDG_DATA_HOME to a folder that you can write")
    if not find_libpython():
        print(
            f"aclnn config: {sys.executable} has no shared library, so programs will build but "
            "not plan; install libpython, or use a Python built with --enable-shared",
            file=sys.stderr,
        )
    if cflags or libs:
        print(shlex.join(compile_flags(root) * cflags + link_flags(root) * libs))
    if prefix:
        print(root)


def main() -> None:
    try:
        app()
    except aclnn.AclnnError as error:
        sys.exit(str(error))
