import subprocess
import sys

from tests.support.servers import ROOT, site_environment

HEAVY = {"OpenSSL.SSL", "cryptography", "openpyxl", "pillow_heif", "PIL.ImageDraw", "redis"}


def test_a_server_starts_without_the_libraries_that_it_may_never_need(tmp_path):
    code = (
        "import sys; from phudge_site.server import memory; memory.prepare();"
        "import phudge_site.asgi, phudge_site.server.runner, phudge_site.urls;"
        f"print(sorted({HEAVY} & sys.modules.keys()))"
    )
    command, env = [sys.executable, "-c", code], site_environment(tmp_path)
    assert subprocess.check_output(command, cwd=ROOT, env=env, text=True) == "[]\n"
