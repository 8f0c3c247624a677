import json
import subprocess
import sys

from tests.support.servers import ROOT

REPORT = """\
static/js/old.js(3,5): error TS7006: Parameter 'x' implicitly has an 'any' type.
static/js/new.js(9,1): error TS2322: Type 'A' is not assignable to type 'B'.
  Property 'id' is missing.
error TS5023: Unknown compiler option 'x'.
"""


def test_only_the_exempt_scripts_are_spared_by_the_type_check():
    sift = "import frontend, sys; print(*frontend.new_faults(sys.argv[1], {'static/js/old.js'}))"
    kept = subprocess.check_output(
        [sys.executable, "-c", sift, REPORT], cwd=ROOT / "scripts", text=True
    )
    assert kept.split() == REPORT.split("\n", 1)[1].split()


def test_no_exemption_outlives_its_file():
    includes = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    exempt = [path[1:] for path in includes if path.startswith("!")]
    assert [path for path in exempt if not (ROOT / path).exists()] == []
