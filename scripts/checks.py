"""What scripts/test runs inside .venv. Every step runs, so that one pass shows every fault."""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree as ET

from bootstrap import ROOT

_LINTERS = {
    "ruff": ["-m", "ruff", "check"],
    "ruff format": ["-m", "ruff", "format", "--check"],
    "import-linter": ["-c", "import importlinter.cli as c; c.lint_imports_command()", "--no-logo"],
    "djlint": ["-m", "djlint", "templates", "--lint"],
    "mypy": ["-m", "mypy"],
    "Biome and tsc": ["scripts/frontend.py"],
}
_CORES = min(os.cpu_count() or 1, 4)
# Two runs, because Playwright's event loop breaks any async test that follows it.
# They have more workers than cores, since each often waits for a server.
_TESTS = ["--ignore=tests/browser", f"-n={_CORES + 1}"]
_BROWSER_TESTS = ["tests/browser", f"-n={_CORES // 2 + 2}"]
_HAS_CHROMIUM = "from tests.support.browser import has_chromium; exit(not has_chromium())"
_DOWNLOAD_SECONDS = 300


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/test", description="Run every check.")
    parser.add_argument("--only", choices=["linters", "tests"], help="leave out the others")
    only = parser.parse_args().only
    failed: list[str] = []
    skipped: Counter[str] = Counter()
    linters = {} if only == "tests" else _LINTERS
    with ThreadPoolExecutor(1) as beside:
        linted = beside.map(_quietly, linters.values())  # each would leave a core idle by itself
        if only != "linters":
            failed, skipped = _test()
        failed += [name for name, run in zip(linters, linted, strict=True) if _failed(name, run)]

    if skipped:
        lines = [f"SKIPPED {count} test(s): {reason}" for reason, count in skipped.items()]
        print("", "!" * 79, *lines, "!" * 79, sep="\n")
        if os.environ.get("CI", "").lower() in {"true", "1"}:
            failed.append("skipped tests, which CI does not allow")
    if failed:
        print(f"\nFAILED: {', '.join(failed)}")
    else:
        checks = f"The {only}" if only else "Everything"
        print(f"\n{checks} that could run passed." if skipped else f"\n{checks} passed.")
    return 1 if failed else 0


def _test() -> tuple[list[str], Counter[str]]:
    """Which of the two runs failed, and why tests were skipped."""
    _get_chromium()
    failed, skipped = [], Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        for name, arguments in {"tests": _TESTS, "browser tests": _BROWSER_TESTS}.items():
            report = Path(scratch, f"{name}.xml")
            print(f"\n== {name}", flush=True)
            if subprocess.call([sys.executable, *_pytest(arguments, report)], cwd=ROOT):
                failed.append(name)
            skipped.update(_reasons_for_skips(report))
    return failed, skipped


def _pytest(arguments: list[str], report: Path) -> list[str]:
    return ["-m", "pytest", "-q", "--dist=worksteal", f"--junitxml={report}", *arguments]


def _failed(name: str, run: subprocess.CompletedProcess[str]) -> bool:
    print(f"\n== {name}\n{run.stdout}{run.stderr}", end="", flush=True)
    return run.returncode != 0


def _quietly(arguments: list[str]) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


def _get_chromium() -> None:
    if subprocess.call([sys.executable, "-c", _HAS_CHROMIUM], cwd=ROOT) == 0:
        return
    print("\n== No Chromium found: asking Playwright for one", flush=True)
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    with contextlib.suppress(subprocess.TimeoutExpired):  # the tests will skip, and say so
        subprocess.call(install, timeout=_DOWNLOAD_SECONDS)


def _reasons_for_skips(report: Path) -> list[str]:
    if not report.exists():
        return []
    skips = ET.parse(report).iter("skipped")  # noqa: S314  # pytest just wrote it
    return [skip.get("message", "") for skip in skips]


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
