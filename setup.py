"""Has the Makefile build the library that the Python module carries."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

VERSION = re.findall(r'define NQ_VERSION "(.*)"', Path("src/nqueens.h").read_text())[0]
SONAME = f"libnqueens.so.{VERSION.split('.')[0]}"


class MakeLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")[:-1], SONAME)

    def build_extension(self, extension: Extension) -> None:
        if not shutil.which("make"):
            raise SystemExit("nqueens needs make and a C compiler: install build-essential")
        library = f"{self.build_temp}/{SONAME}"
        if subprocess.call(["make", "-s", f"-j{len(os.sched_getaffinity(0))}",
                            f"BUILD={self.build_temp}", "WITHOUT=mpi benchmark", library]):
            raise SystemExit("make could not build the library; the cause is above")
        destination = Path(self.get_ext_fullpath(extension.name))
        destination.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, destination)


# By name, since this command has moved from the package wheel into setuptools.
class AnyPythonWheel(Distribution().get_command_class("bdist_wheel")):
    """The library is loaded by ctypes, so it binds the wheel to a platform but to no one Python."""

    def get_tag(self) -> "tuple[str, str, str]":
        return "py3", "none", super().get_tag()[2]


setup(version=VERSION,
      package_dir={"": "src/python"},
      packages=["nqueens"],
      package_data={"nqueens": ["py.typed"]},
      ext_modules=[Extension("nqueens.library", sources=[])],
      cmdclass={"build_ext": MakeLibrary, "bdist_wheel": AnyPythonWheel})
