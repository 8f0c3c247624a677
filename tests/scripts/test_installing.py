"""What scripts/run says when pip fails, and the check that it need never compile."""

import importlib
import os
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, free_port

RETRY = "WARNING: Retrying (Retry(total={}, connect=None)) after connection broken by '{}'\n"
NO_VERSION = "ERROR: No matching distribution found for django==5.2.20\n"
NO_BUILD = "error: subprocess-exited-with-error\n  ERROR: Failed building wheel for cbor2\n"
# A package whose build fails, saying what it was told about Autobahn's C speed-ups.
BACKEND = """
import os
def build_wheel(*_, **__):
    raise SystemExit("NVX is " + os.environ.get("AUTOBAHN_USE_NVX", "unset"))
"""


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (RETRY.format(0, "NewConnectionError") + NO_VERSION, "Check your connection"),
        (RETRY.format(0, "[SSL: CERTIFICATE_VERIFY_FAILED]") + NO_VERSION, "not trusted"),
        (NO_BUILD, "cbor2 has no wheel for Python 3.15 on "),
        (RETRY.format(4, "ReadTimeoutError") + NO_BUILD, "cbor2 has no wheel"),
        (NO_VERSION, "has no django==5.2.20 for Python 3.15"),
        ("OSError: [Errno 28] No space left on device\n" + NO_BUILD, "disk is full"),
        ("OSError: [WinError 5] Access is denied: 'x.pyd'", "could not be written"),
        ("Something new", "pip's own message"),
    ],
)
def test_a_failure_is_put_down_to_its_cause(script, output, cause):
    advice = script("install_failures").explain(output, "3.15")
    assert cause in advice
    assert ("connection" in advice) == ("connection" in cause)


def install(venv, *arguments):
    """bootstrap's install, with this environment's pip. Each call fails, so nothing changes."""
    program = (
        "import bootstrap, pathlib, sys; bootstrap.VENV = pathlib.Path(sys.argv[1]);"
        "bootstrap.PYTHON = sys.executable;"
        "bootstrap._install('it', 'requirements.txt', '--dry-run', '--isolated', *sys.argv[2:])"
    )
    env = {name: value for name, value in os.environ.items() if name != "AUTOBAHN_USE_NVX"}
    return subprocess.run(
        [sys.executable, "-c", program, venv, *arguments],
        cwd=ROOT / "scripts",
        env=env | {"PIP_CONFIG_FILE": os.devnull, "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
        check=False,
    ).stderr


def test_a_real_build_gets_autobahns_switch_and_its_failure_is_named(tmp_path):
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    said = install(tmp_path, "--no-index", "--no-build-isolation", tmp_path)
    assert "NVX is 0" in said
    assert "has no wheel for Python" in said.splitlines()[-1]


def test_a_real_refused_connection_is_named(tmp_path):
    index = f"--index-url=http://127.0.0.1:{free_port()}/"
    assert "Check your connection" in install(tmp_path, index, "--retries=1", "absent")


def package(name, *tags, **more):
    wheels = [{"url": f"https://example.org/{name}-1-{tag}.whl"} for tag in tags]
    return {"name": name, "version": "1", "wheels": wheels, "sdist": {}, **more}


def test_the_wheel_check_finds_each_gap(script):
    def gaps(*packages):
        return list(script("check_wheels").missing_wheels(list(packages)))

    others = ["win_amd64", "macosx_11_0_arm64", "manylinux2014_x86_64", "manylinux_2_28_aarch64"]
    not_intel = [f"cp39-abi3-{platform}" for platform in others]
    assert gaps(package("pure", "py3-none-any"), package("autobahn")) == []
    assert gaps(package("rust", *not_intel)) == [
        f"rust 1 has no wheel for Python 3.{minor} on an Intel Mac" for minor in range(11, 16)
    ]
    elsewhere = "sys_platform != 'darwin' or platform_machine != 'x86_64'"
    assert gaps(package("rust", *not_intel, marker=elsewhere)) == []
    stale = [f"cp3{minor}-cp3{minor}-win_amd64" for minor in range(11, 15)]
    assert gaps(package("stale", *stale, marker="os_name == 'nt'")) == [
        "stale 1 has no wheel for Python 3.15 on Windows"
    ]
