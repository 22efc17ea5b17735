"""The `aclnn` command."""

from aclnn._installation import require_packages

require_packages(typer="typer", rich="rich")
