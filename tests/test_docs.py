"""The code in the README and the docs runs, and their links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support import COMMAND, ROOT, run_python

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text())


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_a_pages_python_runs_as_one_script(page, tmp_path):
    source = "\n".join(blocks(page, "python"))
    if "import torch" in source:
        pytest.importorskip("torch")
    (tmp_path / "page.py").write_text(source)
    run_python(*COMMAND, "run", "page.py", cwd=tmp_path)


PROGRAMS = [
    pytest.param(compiler, source, f"program.{language}", id=f"{page.name}-{language}")
    for page in PAGES
    for language, compiler in [("c", "cc"), ("cpp", "c++")]
    for source in blocks(page, language)
    if " main(" in source and page.name != "packaging.md"
]


@pytest.mark.parametrize(("compiler", "source", "name"), PROGRAMS)
def test_a_c_program_builds_and_runs(compiler, source, name, tmp_path):
    (tmp_path / name).write_text(source)
    flags = shlex.split(run_python(*COMMAND, "config", "--cflags", "--libs").stdout)
    subprocess.run([compiler, name, *flags], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], env={"ACLNN_STRICT": "1"}, check=True, timeout=60)


def test_the_packaging_page_can_be_followed(tmp_path):
    page = ROOT / "docs/packaging.md"
    for name, language in ("triple.py", "python"), ("cases.json", "json"), ("host.c", "c"):
        (tmp_path / name).write_text("\n".join(blocks(page, language)))
    python = shlex.quote(sys.executable)
    commands = f'python() {{ {python} "$@"; }}; aclnn() {{ python -m aclnn "$@"; }}\n'
    script = ["sh", "-ec", commands + "".join(blocks(page, "sh"))]
    printed = subprocess.check_output(script, cwd=tmp_path, text=True)
    assert "\n3 6 9\n" in printed and printed.count(" passed, 0 failed, 0 skipped") == 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
