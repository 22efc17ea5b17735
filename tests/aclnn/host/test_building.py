"""The headers, the exported names, and each way to build a program."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

from aclnn.host import prefix
from aclnn.ops.catalog import builtin_specs
from kernels_c import LIBRARY
from tests.aclnn.host.toolchain import WARNINGS, execute
from tests.support import ROOT, run_python

EXAMPLE = ROOT / "examples/c/quantize.c"
LAST_ROW = " 127    4\n"
CMAKE = shutil.which("cmake", path=f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}")


@pytest.fixture(scope="module")
def include(tmp_path_factory):
    return prefix.write_prefix(tmp_path_factory.mktemp("prefix")) / "include"


@pytest.mark.parametrize("language", [("c", "-std=c99"), ("c++", "-std=c++11")], ids=lambda x: x[0])
def test_headers_compile_alone_and_together(language, include, tmp_path):
    headers = sorted(include.rglob("*.h"))
    # The operators' headers come from one template, so one of them stands for all.
    alone = [h for h in headers if "aclnnop" not in h.parts or h.name == "aclnn_cast.h"]
    sources = []
    for index, included in enumerate([headers, *([h] for h in alone)]):
        sources.append(tmp_path / f"{index}.txt")
        sources[-1].write_text("".join(f'#include "{h}"\n' for h in included) + "int unit;\n")
    execute("cc", "-x", *language, *WARNINGS, "-fsyntax-only", f"-I{include}", *sources)


def test_the_entry_points_have_the_types_that_the_headers_declare(include):
    forced = [f"--include={header}" for header in include.glob("aclnnop/*.h")]
    sources = [*ROOT.glob("kernels_c/opapi/*.c"), ROOT / "kernels_c/host/queries.c"]
    folders = f"-I{include}", f"-I{ROOT / 'kernels_c'}"
    execute("cc", "-D_GNU_SOURCE", "-fsyntax-only", *folders, *forced, *sources)


def test_the_tree_of_an_earlier_release_is_brought_up_to_date(tmp_path):
    (tmp_path / "include").symlink_to(tmp_path / "gone")
    assert (prefix.write_prefix(tmp_path) / "include/aclnnop/aclnn_cast.h").is_file()


def test_the_library_exports_what_the_headers_declare(include):
    declaration = r"(?m)^(?:ACLNN_API |const )?\w+[ \n]\*?([aA]cl\w+)\("
    texts = (path.read_text() for path in include.rglob("*.h"))
    declared = {name for text in texts for name in re.findall(declaration, text)}
    exported = set(execute("nm", "-D", "--defined-only", LIBRARY).stdout.split()[2::3])
    refusing = (ROOT / "kernels_c/host/unsupported.c").read_text()
    undeclared = set(re.findall(r"(?m)^(?:REFUSES\(|GIVES_ZERO\(|aclError )(\w+)", refusing))
    public = {name for name in exported if not name.startswith(("aclnn_rt_", "_ZN3atb"))}
    assert public - undeclared == declared
    assert {spec.api for spec in builtin_specs()} <= declared
    assert "python" not in execute("readelf", "-d", LIBRARY).stdout


def test_config_flags_give_a_program_that_needs_no_environment(tmp_path):
    flags = run_python("-m", "aclnn", "config", "--cflags", "--libs").stdout.split()
    execute("cc", EXAMPLE, *flags, cwd=tmp_path)
    (tmp_path / "executor.py").write_text("raise SystemExit")
    assert execute("./a.out", cwd=tmp_path, env={}).stdout.endswith(LAST_ROW)


def test_config_needs_an_option():
    assert "--cflags" in run_python("-m", "aclnn", "config", check=False).stderr


def test_cmake_finds_the_package(toolchain, tmp_path):
    source = ROOT / "examples/cpp"
    execute(CMAKE, "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={toolchain.prefix}")
    execute(CMAKE, "--build", tmp_path)
    assert "within 1%" in execute(tmp_path / "w8a8_layer", env={}).stdout


@pytest.mark.parametrize(
    "libraries",
    [
        '"$ASCEND_CUSTOM_PATH"/lib64/lib{ascendcl,nnopbase,opapi_math,opapi_nn}.so',
        '-L"$ASCEND_OPP_PATH/lib64" -lopapi_nn -lopapi -lacl_rt -lnnopbase -lacl_op_compiler',
    ],
    ids=["by-path", "by-name"],
)
def test_a_cann_recipe(libraries, tmp_path):
    root = prefix.write_prefix(tmp_path / "it's a café")
    script = f"""set -eu; . {shlex.quote(str(root))}/set_env.sh
        cc -I"$ASCEND_HOME_PATH/include" "$0" {libraries}; ./a.out"""
    assert execute("bash", "-c", script, EXAMPLE, cwd=tmp_path).stdout.endswith(LAST_ROW)


@pytest.mark.skipif(not shutil.which("pkg-config"), reason="needs pkg-config")
def test_pkg_config_finds_the_package(toolchain, tmp_path):
    script = '. "$0/set_env.sh"; cc "$1" $(pkg-config --cflags --libs aclnn)'
    execute("bash", "-ec", script, toolchain.prefix, EXAMPLE, cwd=tmp_path)
    assert execute("./a.out", cwd=tmp_path, env={}).stdout.endswith(LAST_ROW)


def test_npu_smi_names_the_chip_where_build_scripts_look(toolchain):
    script = '. "$0/set_env.sh"; ACLNN_SOC=Ascend910B npu-smi "$1"'
    report = execute("bash", "-c", script, toolchain.prefix, "info").stdout
    assert report.splitlines()[6].split()[2] == "910B3"
    assert "There is no NPU" in report
    refused = execute("bash", "-c", script, toolchain.prefix, "set", check=False)
    assert refused.returncode and "only `npu-smi info`" in refused.stderr


def test_headers_that_hosts_include_but_do_not_use_declare_nothing(toolchain):
    for name in "ger", "grouped_matmul_v3", "recurrent_gated_delta_rule", "sum":
        assert "(" not in (toolchain.prefix / f"include/aclnnop/aclnn_{name}.h").read_text()


def test_the_prefix_is_mended_and_otherwise_left_alone(tmp_path):
    prefix.write_prefix(tmp_path)
    (tmp_path / "lib64/libopapi.so").unlink()
    (tmp_path / "lib64/libopapi.so").write_text("a copy")
    before = (tmp_path / "set_env.sh").stat().st_ino
    prefix.write_prefix(tmp_path)
    assert (tmp_path / "lib64/libopapi.so").resolve() == LIBRARY.resolve()
    assert (tmp_path / "set_env.sh").stat().st_ino == before


def test_an_environment_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "share").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert prefix.ensure_prefix().parent == Path(tmp_path, "data/aclnn")
