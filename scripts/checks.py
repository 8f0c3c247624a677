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
_SUITES = {
    "tests": ["--ignore=tests/browser", f"-n={_CORES + 1}"],  # many only wait for a server
    "browser tests": ["tests/browser", f"-n={_CORES}"],
}
_HAS_CHROMIUM = "from tests.support.browser import has_chromium; exit(not has_chromium())"
_DOWNLOAD_SECONDS = 300


def main() -> int:
    argparse.ArgumentParser(prog="scripts/test", description="Run every check.").parse_args()
    _get_chromium()
    failed: list[str] = []
    skipped: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1) as beside:
        linted = beside.map(_lint, _LINTERS.values())  # each would leave a core idle by itself
        for name, paths in _SUITES.items():
            report = Path(scratch) / f"{name}.xml"
            pytest = ["-m", "pytest", "-q", "--dist=worksteal", f"--junitxml={report}"]
            if not _passes(name, [*pytest, *paths]):
                failed.append(name)
            skipped.update(_reasons_for_skips(report))
        for name, linter in zip(_LINTERS, linted, strict=True):
            print(f"\n== {name}\n{linter.stdout}{linter.stderr}", end="")
            if linter.returncode:
                failed.append(name)

    if skipped:
        lines = [f"SKIPPED {count} test(s): {reason}" for reason, count in skipped.items()]
        print("", "!" * 79, *lines, "!" * 79, sep="\n")
        if os.environ.get("CI", "").lower() in {"true", "1"}:
            failed.append("skipped tests, which CI does not allow")
    if failed:
        print(f"\nFAILED: {', '.join(failed)}")
    else:
        print("\nEverything that could run passed." if skipped else "\nEverything passed.")
    return 1 if failed else 0


def _passes(name: str, arguments: list[str]) -> bool:
    print(f"\n== {name}", flush=True)
    return subprocess.call([sys.executable, *arguments], cwd=ROOT) == 0


def _lint(arguments: list[str]) -> subprocess.CompletedProcess[str]:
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
