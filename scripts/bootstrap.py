"""Makes and fills .venv, with the standard library alone.

Keep the syntax plain here: an old Python has to get as far as saying that it is too old.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from install_failures import explain

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_OLDEST = (3, 11)
_PROBE = f"""
import importlib.util, sys, sysconfig
if sys.version_info >= {_OLDEST} and sys.prefix != sys.base_prefix:
    if importlib.util.find_spec("pip.__main__"):
        print(sysconfig.get_python_version())
"""


def prepare(requirements: str) -> None:
    """Leave a working .venv that holds everything in this requirements file."""
    if not _venv_version():
        _create_venv()
    _install(requirements, requirements, "--requirement", requirements)


def add_extra(name: str) -> None:
    """Install one of the project's extras, at the versions that the tests use."""
    read = (
        "import sys, tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project'];"
        "print(*project['optional-dependencies'][sys.argv[1]], sep='\\n')"
    )
    packages = subprocess.check_output([PYTHON, "-c", read, name], cwd=ROOT, text=True)
    pins = "requirements-dev.txt"
    _install(f"the {name} extra", pins, "--constraint", pins, *packages.splitlines())


def hand_over(script: str, *arguments: str) -> NoReturn:
    """Become this script, run by .venv's Python, so that signals go straight to it."""
    command = [str(PYTHON), str(ROOT / script), *arguments]
    if os.name == "nt":  # Windows has no true exec, but its Ctrl-C reaches the child as well
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # noqa: S606


def _venv_version() -> str:
    """The version of .venv's Python, or "" if it is missing, half made or too old."""
    try:
        answer = subprocess.check_output([str(PYTHON), "-Ic", _PROBE], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return answer.decode().strip()


def _create_venv() -> None:
    if sys.version_info < _OLDEST:
        version = sys.version.split()[0]
        sys.exit(f"Phudge Table needs Python 3.11 or later, and this is {version}.")
    print("Creating .venv ...", file=sys.stderr)
    # With a half-made .venv activated, sys.executable is inside the folder about to be cleared.
    python = getattr(sys, "_base_executable", sys.executable)
    if _call(python, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")


def _install(name: str, pins: str, *arguments: str) -> None:
    receipt = VENV / "installed" / name.replace(" ", "-")
    wanted = repr((_venv_version(), arguments, (ROOT / pins).read_bytes()))
    digest = hashlib.sha256(wanted.encode()).hexdigest()
    if receipt.exists() and receipt.read_text() == digest:
        return

    print(f"Installing {name}; the first time takes a minute ...", file=sys.stderr)
    # pip takes a package that it was cut off from unpacking for a whole one.
    cut_off = receipt.exists() and receipt.read_text() == "started"
    redo = ["--force-reinstall"] if cut_off else []
    receipt.parent.mkdir(exist_ok=True)
    receipt.write_text("started")
    status, output = _pip_install(*redo, *arguments)
    if status:
        sys.exit(f"Could not install {name}. {explain(output, _venv_version())}")
    receipt.write_text(digest)


def _pip_install(*arguments: str) -> "tuple[int, str]":
    """pip's exit status and its output, which is also shown as it comes."""
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Where Autobahn has no wheel, this builds it without its C speed-ups, and so with no compiler.
    environment = {"AUTOBAHN_USE_NVX": "0", **os.environ}
    lines = []
    try:
        with subprocess.Popen(
            [*command, *arguments],
            cwd=ROOT,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as pip:
            for line in pip.stdout or ():
                sys.stderr.write(line)
                lines.append(line)
    except KeyboardInterrupt:
        sys.exit(130)
    return pip.returncode, "".join(lines)


def _call(*command: str) -> int:
    try:
        return subprocess.call(command, cwd=ROOT, stdout=sys.stderr)
    except KeyboardInterrupt:
        sys.exit(130)
