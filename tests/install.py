"""Installs aclnn as a user would, in a new environment outside the checkout, and tries each way in.

python -m tests.install {wheel,git} [--python PYTHON] [--lowest]
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import requires
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# This checks what is shipped, not how fast it runs.
UNOPTIMISED = {**os.environ, "ACLNN_CFLAGS": "-O0"}


def run(*command, **options):
    words = list(map(str, command))
    print("+", shlex.join(words), flush=True)
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, **options)
    if done.returncode:
        sys.exit(f"{done.stdout}\nfailed with status {done.returncode}")
    return done.stdout


def wheel_from_sdist(pip, folder):
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", folder, ROOT)
    (sdist,) = folder.glob("*.tar.gz")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, sdist, env=UNOPTIMISED)
    (wheel,) = folder.glob("*.whl")
    names = set(zipfile.ZipFile(wheel).namelist())
    packages = "aclnn", "executor", "kernels_c", "l0op"
    assert {f"{package}/py.typed" for package in packages} <= names
    assert not [name for name in names if name.startswith(("tests/", "torch_npu/", "asc/"))]
    return wheel


def lowest_dependencies():
    required = [each for each in requires("aclnn") if "extra ==" not in each]
    return [each.replace(">=", "==") for each in required]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"], help="git installs the last commit")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--lowest", action="store_true", help="with the lowest declared versions")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(suffix=" aclnn") as name:
        folder = Path(name)
        run(options.python, "-m", "venv", folder / "env")
        python, aclnn = folder / "env/bin/python", folder / "env/bin/aclnn"
        pip = python, "-m", "pip", "--quiet", "--disable-pip-version-check"
        source = (
            wheel_from_sdist(pip, folder) if options.source == "wheel" else f"git+{ROOT.as_uri()}"
        )
        run(*pip, "install", source, *(lowest_dependencies() if options.lowest else []))

        shutil.copytree(ROOT / "examples", folder / "examples")
        assert "[126  96]" in run(python, "examples/demo.py", cwd=folder)
        run(aclnn, "run", "examples/asc/quantize.py", cwd=folder)
        flags = shlex.split(run(aclnn, "config", "--cflags", "--libs", cwd=folder))
        run("cc", "examples/c/quantize.c", *flags, cwd=folder)
        run(folder / "a.out", env={"ACLNN_STRICT": "1"}, cwd="/")
        small_cases = "--soc", "Ascend950", "--max-elements", "2^10"
        print(run(aclnn, "conform", *small_cases, cwd=folder).splitlines()[-1])


if __name__ == "__main__":
    main()
