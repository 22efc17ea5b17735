"""Builds libaclnn.so, then the two Python modules that link it through an $ORIGIN rpath."""

import os
import runpy
import shlex
import shutil
from glob import glob
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

library = runpy.run_path("kernels_c/library.py")


class BuildLibraryFirst(build_ext):
    def run(self) -> None:
        built = Path(self.build_lib, "kernels_c", "libaclnn.so").resolve()
        # Not CFLAGS, which some environments fill with flags that would change the results.
        flags = shlex.split(os.environ.get("ACLNN_CFLAGS", ""))
        library["build_library"](built, Path("build", "objects").resolve(), flags)
        for extension in self.extensions:
            extension.include_dirs += map(str, library["INCLUDE_DIRS"])
            extension.library_dirs.append(str(built.parent))
            extension.libraries.append("aclnn")
            extension.extra_link_args.append("-Wl,-rpath,$ORIGIN")
        super().run()
        if self.inplace:
            # A running process may have the old file mapped, so it is replaced, not overwritten.
            Path("kernels_c", built.name).unlink(missing_ok=True)
            shutil.copy(built, "kernels_c")


fastcall = Extension(
    "kernels_c._fastcall",
    sorted(glob("kernels_c/python/*.c")),
    depends=glob("kernels_c/python/*.h") + glob("kernels_c/runtime/*.h"),
    extra_compile_args=["-std=c11", "-Wall", "-Wextra", "-fvisibility=hidden"],
)

setup(
    ext_modules=[fastcall],
    cffi_modules=["kernels_c/bindings.py:ffibuilder"],
    cmdclass={"build_ext": BuildLibraryFirst},
)
