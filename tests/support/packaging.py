"""Installing one of the example packages, as pip would, into a folder for PYTHONPATH."""

import shutil
import subprocess
import sys

from support.paths import EXAMPLES

OPFOR = [sys.executable, "-c", "from opfor.app.cli import main; main()"]


def install(example, folder):
    source = shutil.copytree(EXAMPLES / example, folder / "source")
    build = f"from setuptools import build_meta; build_meta.build_wheel({str(folder)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "site", "zip")
    return str(folder / "site")
