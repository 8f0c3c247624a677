"""The server with the Dockerfile's environment. No test starts a container."""

import io
import re
import sys

import ifaddr

from phudge_site.data_folder import DataFolder
from phudge_site.management.commands.serve import Command
from tests.support.party import Party, Tab, local_site
from tests.support.servers import ROOT, manage


def test_the_image_tells_the_server_that_it_is_in_a_container(tmp_path):
    (line,) = re.findall(r"^ENV .*", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    env = dict(re.findall(r"(PHUDGE_(?!DATA)\w+)=(\S+)", line))
    ask = "from phudge_site import settings; print(settings.PHUDGE_IN_CONTAINER)"
    python = (sys.executable, "-c", ask)
    answer = manage(tmp_path, env=env | {"PYTHONPATH": str(ROOT)}, executable=python)
    assert answer.stdout == "True\n"


def test_no_link_has_the_containers_own_address(db, settings, monkeypatch, tmp_path):
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP("172.17.0.2", 16, "eth0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    settings.PHUDGE_IN_CONTAINER = True
    settings.PHUDGE_LAN_URL = settings.PHUDGE_LAST_URL = ""  # so that they are put back
    banner = io.StringIO()
    Command(stdout=banner)._announce("0.0.0.0", 8000, DataFolder(tmp_path))
    with local_site() as local:
        invite = Tab.of(Party(local).gm).read("dialog/invite")
    assert settings.PHUDGE_LAST_URL == "http://127.0.0.1:8000"
    for text in (banner.getvalue(), invite):
        assert "172.17.0.2" not in text
        assert "--host" not in text
        assert "PHUDGE_PUBLIC_URL" in text
