"""The `aclnn` command."""

import sys

import typer

import aclnn
from aclnn.codegen import builtin_specs
from aclnn.conformance.command import conform
from aclnn.run import run_program
from aclnn.settings import current_chip

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _about() -> None:
    """Ascend's aclnn operator runtime, on the CPU."""


@app.command()
def info() -> None:
    """Show the version, the chip, the instruction set, the threads and the APIs."""
    chip = current_chip()
    print(f"aclnn            {aclnn.__version__}")
    print(f"chip             {aclnn.get_soc()}")
    print(f"instruction set  {aclnn.get_isa()} (this CPU has {', '.join(aclnn.available_isas())})")
    print(f"threads          {aclnn.get_num_threads()}")
    print(f"strict           {'yes' if aclnn.is_strict() else 'no'}")
    print("APIs")
    for spec in builtin_specs():
        print(f"  {spec.api}{'' if chip in spec.chips else '  (not on this chip)'}")


@app.command(
    add_help_option=False,
    context_settings={
        "allow_extra_args": True,
        "allow_interspersed_args": False,
        "ignore_unknown_options": True,
    },
)
def run(context: typer.Context) -> None:
    """Run SCRIPT, or -m MODULE, with `import asc` and `import torch_npu` meaning ours."""
    raise typer.Exit(run_program(context.args))


app.command()(conform)


def main() -> None:
    try:
        app()
    except aclnn.AclnnError as error:
        sys.exit(str(error))
