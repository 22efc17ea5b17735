import os
from pathlib import Path

import pytest

from tests.aclnn.host.sanitize import VARIABLE, sanitized_toolchain
from tests.aclnn.host.toolchain import Toolchain
from tests.support import run_python


@pytest.fixture(scope="session")
def toolchain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    if sanitizer := os.environ.get(VARIABLE):
        return sanitized_toolchain(sanitizer, folder)
    return Toolchain(Path(run_python("-m", "aclnn", "config", "--prefix").stdout.strip()), folder)
