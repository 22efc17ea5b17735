"""llama.cpp's programs, as `make test-llama` has built them."""

import os
import re
import subprocess

from tests.support import ROOT

WORK = ROOT / "build/llama"
PROGRAMS = WORK / "cmake/bin"
ON_THE_CPU = "--device", "none"


def package():
    [folder] = WORK.glob("llama_cpp_python-*[0-9]")
    return folder


def environment(**variables):
    return {**os.environ, "ACLNN_SOC": "Ascend910B", "ASCEND_RT_VISIBLE_DEVICES": "0", **variables}


def command(program, *arguments):
    return [PROGRAMS / program, *map(str, arguments)]


def run(program, *arguments, check=True, **variables):
    done = subprocess.run(
        command(program, *arguments),
        env=environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=1800,
    )
    assert not check or done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done


def model(kind):
    return "--model", WORK / f"{kind}.gguf"


def warnings_in(text):
    """Each one's API and kind."""
    return re.findall(r"(?m)aclnn warning: (\w+): .*\[([\w-]+)\]$", text)
