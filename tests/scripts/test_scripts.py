import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.servers import ROOT


@pytest.fixture
def checkout(tmp_path):
    """The real scripts around a project that needs nothing and only repeats its arguments."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "requirements.txt").write_text("--no-index\n")
    (tmp_path / "manage.py").write_text("import sys; print(sys.argv[1:])")
    return tmp_path


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


def test_run_mends_a_half_made_venv_then_installs_only_after_a_change(checkout):
    (checkout / ".venv" / "bin").mkdir(parents=True)
    first = run(checkout / "scripts/run", "--port", "9000")
    assert first.stdout == "['--port', '9000']\n", first.stderr
    assert run(checkout / "scripts/run").stderr == ""

    (checkout / "requirements.txt").write_text("--no-index\n./missing.whl\n")
    for _ in range(2):  # a failure is never remembered as a success
        assert "Could not install requirements.txt" in run(checkout / "scripts/run").stderr


@pytest.mark.parametrize("script", ["manage.py", "scripts/run"])
def test_an_old_python_gets_one_line(checkout, script):
    shutil.copy(ROOT / "manage.py", checkout)
    pretend = (
        "import runpy, sys; sys.version_info = (3, 9, 0); sys.path.insert(0, sys.argv[1]);"
        "runpy.run_path(sys.argv[2], run_name='__main__')"
    )
    result = run("-c", pretend, checkout / "scripts", checkout / script)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "needs Python 3.11 or later" in line


def pins(name):
    lines = (ROOT / name).read_text().splitlines()
    return {Requirement(line) for line in lines if not line.startswith("#")}


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_the_pins_are_in_step_with_pyproject(system):
    def applying(requirements):
        machine = {"sys_platform": system, "platform_machine": "x86_64"}
        return [each for each in requirements if not each.marker or each.marker.evaluate(machine)]

    config = tomllib.loads((ROOT / "pyproject.toml").read_text())
    development = config["dependency-groups"]["dev"]
    development += config["project"]["optional-dependencies"]["postgres"]
    wanted = {
        "requirements.txt": config["project"]["dependencies"],
        "requirements-dev.txt": development,
    }
    for name, needs in wanted.items():
        versions = {pin.name: next(iter(pin.specifier)).version for pin in applying(pins(name))}
        for need in applying(map(Requirement, needs)):
            version = versions.get(canonicalize_name(need.name))
            assert version and version in need.specifier, f"{need}: run scripts/pin.py"  # noqa: PT018
    assert {pin.name for pin in applying(pins("requirements.txt"))} <= set(versions)
