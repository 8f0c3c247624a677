"""Check that the pins install with no compiler on each system and Python that we support.

uv is asked once for each requirements file's list of wheels. Nothing is installed.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from bootstrap import ROOT


class System(NamedTuple):
    sys_platform: str
    platform_system: str
    platform_machine: str
    wheel_platforms: list[str]


def _linux(machine: str) -> System:
    """With glibc 2.28, as in Debian 10."""
    names = ["manylinux1", "manylinux2010", "manylinux2014"]
    names += [f"manylinux_2_{minor}" for minor in range(5, 29)]
    return System("linux", "Linux", machine, [f"{name}_{machine}" for name in names])


def _mac(machine: str) -> System:
    return System("darwin", "Darwin", machine, list(tags.mac_platforms((12, 0), machine)))


SYSTEMS = {
    "Windows": System("win32", "Windows", "AMD64", ["win_amd64"]),
    "an Intel Mac": _mac("x86_64"),
    "an Apple silicon Mac": _mac("arm64"),
    "Linux on x86-64": _linux("x86_64"),
    "Linux on Arm": _linux("aarch64"),
}
PYTHONS = [(3, minor) for minor in range(11, 16)]
# Autobahn needs the variable that bootstrap.py sets. rJSmin leaves out its C by itself.
BUILDS_WITH_NO_COMPILER = {"autobahn", "rjsmin"}


def main() -> int:
    print("\n== wheels", flush=True)
    faults = [
        f"{name}: {fault}"
        for name in ("requirements.txt", "requirements-dev.txt")
        for fault in missing_wheels(_locked(ROOT / name))
    ]
    print("\n".join(faults) or "The pins install everywhere with no compiler.")
    return 1 if faults else 0


def _locked(requirements: Path) -> list[dict[str, Any]]:
    """The packages of a pylock.toml. uv fails if the pins conflict on any system."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(requirements)]
    options = ["--universal", "--python-version=3.11", "--format=pylock.toml"]
    result = subprocess.run([*command, *options], capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"Could not resolve {requirements.name}:\n{result.stderr}")
    return list(tomllib.loads(result.stdout)["packages"])


def missing_wheels(packages: list[dict[str, Any]]) -> Iterator[str]:
    for name, system in SYSTEMS.items():
        for python in PYTHONS:
            usable, environment = _usable_tags(system, python), _environment(system, python)
            for package in packages:
                if "marker" in package and not Marker(package["marker"]).evaluate(environment):
                    continue
                builds = package["name"] in BUILDS_WITH_NO_COMPILER and "sdist" in package
                if not builds and usable.isdisjoint(_wheel_tags(package)):
                    pin = f"{package['name']} {package['version']}"
                    yield f"{pin} has no wheel for Python {environment['python_version']} on {name}"


def _usable_tags(system: System, python: tuple[int, int]) -> set[tags.Tag]:
    abi = f"cp{python[0]}{python[1]}"
    return {
        *tags.cpython_tags(python, [abi], system.wheel_platforms),
        *tags.compatible_tags(python, abi, system.wheel_platforms),
    }


def _environment(system: System, python: tuple[int, int]) -> dict[str, str]:
    version = f"{python[0]}.{python[1]}"
    return {
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "sys_platform": system.sys_platform,
        "platform_system": system.platform_system,
        "platform_machine": system.platform_machine,
        "python_version": version,
        "python_full_version": f"{version}.0",
    }


def _wheel_tags(package: dict[str, Any]) -> Iterator[tags.Tag]:
    for wheel in package.get("wheels", []):
        name = wheel.get("name") or unquote(PurePosixPath(urlsplit(wheel["url"]).path).name)
        yield from parse_wheel_filename(name)[-1]


if __name__ == "__main__":
    sys.exit(main())
