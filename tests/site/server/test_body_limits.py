"""What the manual says that the server accepts, Django accepts too."""

from urllib.parse import parse_qsl

from tests.support.party import Tab


def test_a_body_of_four_megabytes_is_read(api):
    form = "rules=toys&name=Wide&padding=".ljust(4_000_000, "x")
    answer = Tab(api, "/").post("/", data=dict(parse_qsl(form)))
    assert answer.headers["Location"].startswith("/t/")


def test_too_much_text_beside_an_upload_is_refused_with_no_traceback(api, shared_server):
    before = len(shared_server.output)
    tab = Tab(api, "/")
    text = {"name": (None, "x" * 4_000_001)}
    answer = tab.post("/import", files=text)
    assert answer.status_code == 413
    assert "the most is 4 MB" in answer.text
    fields = {f"field{number}": "x" for number in range(1001)}
    assert tab.post("/", data=fields).status_code == 400
    assert "Traceback" not in shared_server.output[before:]
