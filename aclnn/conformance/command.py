"""The arguments of `aclnn conform`. The other commands load this too, so it imports little."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from aclnn.conformance.options import DEFAULT_TIMEOUT, Options, UsageError, element_count

_PATHS = (
    "ATK, TTK, msOpST or known-answer files, or folders of them. With none: the built-in suite."
)
_KEYWORD = "Run the cases whose API, file or name contains this. Takes and, or, not."


def conform(
    paths: Annotated[list[Path] | None, Argument(help=_PATHS, show_default=False)] = None,
    keyword: Annotated[str, Option("-k", metavar="TEXT", help=_KEYWORD)] = "",
    case: Annotated[list[str] | None, Option(metavar="NAME", help="Run just this case.")] = None,
    seed: Annotated[int, Option(help="Draw other inputs.")] = 0,
    soc: Annotated[
        str | None, Option(metavar="CHIP", help="Run on this chip only, such as Ascend910B.")
    ] = None,
    exact: Annotated[
        bool, Option("--exact", help="Demand equal bits wherever the operator promises them.")
    ] = False,
    standard: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Judge floats by binary, single_bm, close, mixed, stat_rel_err or cosine.",
        ),
    ] = None,
    max_elements: Annotated[
        str, Option(metavar="N", help="Skip a case with a larger tensor.")
    ] = "2^24",
    fail_invalid: Annotated[
        bool, Option("--fail-invalid", help="Count an invalid case as failed.")
    ] = False,
    library: Annotated[
        Path | None, Option(help="Test this libopapi.so, through its C ABI.")
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="How long the library may take over a case.")
    ] = DEFAULT_TIMEOUT,
    imports: Annotated[
        list[str] | None,
        Option(
            "--import",
            metavar="MODULE",
            help="Load your own operators from a module or a .py file.",
        ),
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    json: Annotated[Path | None, Option(metavar="FILE", help="Write every outcome.")] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a web page.")] = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show every case.")] = False,
) -> None:
    """Run operator conformance tests, on this runtime or on any libopapi.so."""
    from aclnn.conformance.session import run_session

    files = {"--junit": junit, "--json": json, "--html": html}
    try:
        options = Options(
            seed=seed,
            soc=soc,
            exact=exact,
            standard=standard,
            max_elements=element_count(max_elements),
            fail_invalid=fail_invalid,
            library=library,
            timeout=timeout,
            imports=tuple(imports or ()),
        )
        succeeded = run_session(
            paths or [],
            options,
            keyword=keyword,
            names=case or [],
            reports={flag: file for flag, file in files.items() if file},
            verbose=verbose,
        )
    except UsageError as error:
        print(f"aclnn conform: {error}", file=sys.stderr)
        raise Exit(2) from None
    raise Exit(0 if succeeded else 1)
