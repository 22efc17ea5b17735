"""The CPUs that a container may use, read from a made-up /proc and /sys."""

import ctypes
import os

import pytest

from tests.aclnn.host.toolchain import execute
from tests.support import ROOT

UNLIMITED = 2**31 - 1
V1 = "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n"


@pytest.fixture(scope="module")
def cpu_quota(tmp_path_factory):
    library, sources = tmp_path_factory.mktemp("quota") / "quota.so", ROOT / "kernels_c"
    flags = "-shared", "-fPIC", "-D_GNU_SOURCE", f"-I{sources / 'include'}"
    execute("cc", *flags, sources / "runtime/quota.c", "-o", library)
    return ctypes.CDLL(library).cpu_quota


@pytest.mark.parametrize(
    ("groups", "files", "cpus"),
    [
        ("0::/\n", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "max 100000\n"}, UNLIMITED),
        ("0::/\n", {"cpu.max": "1000 100000\n"}, 1),
        ("0::/pod/app\n", {"pod/cpu.max": "250000 100000", "pod/app/cpu.max": "800000 100000"}, 3),
        (V1, {"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "50000\n"}, 4),
        (V1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, UNLIMITED),
        ("nonsense", {"cpu.max": "200000 100000\n"}, UNLIMITED),
    ],
)
def test_the_tightest_quota_is_rounded_up(groups, files, cpus, cpu_quota, tmp_path):
    placed = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **placed}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cpu_quota(os.fsencode(tmp_path)) == cpus
