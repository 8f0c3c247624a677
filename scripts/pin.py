"""Rewrite the requirements files from pyproject.toml. Arguments, such as --upgrade, go to uv."""

import subprocess
import sys

from bootstrap import PYTHON, ROOT, prepare

_COMPILE = [
    *("-m", "uv", "pip", "compile", "pyproject.toml", "--universal", "--python-version=3.11"),
    *("--quiet", "--no-annotate", "--custom-compile-command=python scripts/pin.py"),
]
_FILES = {
    "requirements.txt": [],
    "requirements-dev.txt": ["--all-extras", "--group=dev", "--constraints=requirements.txt"],
}

if __name__ == "__main__":
    prepare("requirements-dev.txt")
    for name, options in _FILES.items():
        command = [str(PYTHON), *_COMPILE, *options, f"--output-file={name}", *sys.argv[1:]]
        subprocess.run(command, cwd=ROOT, check=True)
