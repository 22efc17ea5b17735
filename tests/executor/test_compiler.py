"""compile_kernels, on C as authors write it."""

import pytest
from cffi import VerificationError

from executor import compile_kernels

SPELLINGS = """\
#include "aclnn_kernel.h"
#define KERNEL(name) \\
    const char *name(const aclnn_launch *launch)
const char *declared(const aclnn_launch *);
KERNEL(declared) { return 0; }
const char* star(const aclnn_launch* launch) { return "/*"; }
  extern char const *
spaced (struct aclnn_launch const * const launch __attribute__((unused)))
{ return "*/"; }
const char *helper(const aclnn_launch *launch, int more) { return 0; }
/*
const char *gone(const aclnn_launch *launch) { return 0; } */
"""


def test_kernels_are_found_however_they_are_spelled(tmp_path):
    (source := tmp_path / "k.c").write_bytes(SPELLINGS.replace("\n", "\r\n").encode("utf-8-sig"))
    assert dir(compile_kernels(source).lib) == ["declared", "spaced", "star"]


def test_an_error_names_the_authors_file_and_line(tmp_path, capfd):
    (source := tmp_path / 'my "k".c').write_text("\nint f(void) { return oops; }")
    with pytest.raises(VerificationError):
        compile_kernels(source)
    assert f"{source}:2:" in capfd.readouterr().err
