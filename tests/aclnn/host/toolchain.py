"""Builds and runs host programs: as users do, or against a library built with sanitizers."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from aclnn.host.prefix import compile_flags, link_flags

PROGRAMS = Path(__file__).parent / "programs"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def execute(*command, check=True, **options):
    arguments = list(map(str, command))
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=200, **options)
    assert not check or done.returncode == 0, f"{done.returncode}\n{done.stdout}{done.stderr}"
    return done


@dataclass(frozen=True)
class Program:
    path: Path
    toolchain: "Toolchain"

    def run(self, *arguments, stderr=False, cwd="/", **variables):
        """With no environment but `variables`. It must exit with 0, silently unless `stderr`."""
        command = *self.toolchain.launcher, self.path, *arguments
        done = execute(*command, cwd=cwd, env={**self.toolchain.variables, **variables})
        assert stderr or not done.stderr, done.stderr
        return done


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    folder: Path
    flags: tuple = ()
    launcher: tuple = ()
    variables: dict = field(default_factory=dict)

    def build(self, source, links=True):
        compiler = ["c++", "-std=c++11"] if source.suffix == ".cpp" else ["cc", "-std=c99"]
        flags = [*self.flags, *WARNINGS, "-D_GNU_SOURCE", "-pthread", *compile_flags(self.prefix)]
        libraries = link_flags(self.prefix) if links else ["-ldl"]
        program = self.folder / source.stem
        if not program.exists():
            execute(*compiler, *flags, source, *libraries, "-lm", "-o", program)
        return Program(program, self)
