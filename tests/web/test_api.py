"""The JSON API's errors and its OpenAPI document."""

import json
import re
from dataclasses import replace

import pytest

from tests.support.servers import ROOT

# The first release's document had these arguments beyond the manual's, so they stay in it.
DESCRIBED_SINCE_1_0 = {
    "add": "grouped",
    "act": "target",
    "attack": "parts modifier",
    "check": "secret free asked parts take_time extra_effect",
    "contest": "modifier advantage",
    "damage": "armour cause",
    "end_fight": "clear_fallen",
    "pass_time": "count",
    "repair": "type skill parts modifier whole_turn",
    "shoot": "modifier advantage whole_group shots",
    "spend_chip": "blow",
    "start": "deal",
    "strike": "difficulty modifier advantage whole_group",
}


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(branch)


@pytest.fixture
def document(local):
    return local.http.get("/api/v1/openapi.json").json()


def test_every_reference_in_the_document_resolves_and_every_schema_is_used(document):
    references = {node["$ref"] for node in nodes(document) if "$ref" in node}
    assert {one.rpartition("/")[2] for one in references} == set(document["components"]["schemas"])
    for reference in references:
        place = document
        for step in reference.removeprefix("#/").split("/"):
            assert step in place, reference
            place = place[step]


def manual(first, last):
    return (ROOT / "docs/api.md").read_text().partition(first)[2].partition(last)[0]


def test_the_document_and_the_manual_promise_the_same_commands(document):
    described = {node["do"]["const"] for node in nodes(document) if "const" in node.get("do", ())}
    names = re.findall(r"^\| ([^|]+)\|", manual("## Commands", "## Sheets"), re.MULTILINE)
    assert described == set(re.findall(r"`(\w+)`", "".join(names)))


def test_the_document_offers_no_argument_that_the_manual_leaves_out(document):
    rows = [row.split("|") for row in manual("## Commands", "## Sheets").splitlines()]
    for arguments in (node for node in nodes(document) if "const" in node.get("do", ())):
        do = arguments["do"]["const"]
        words = "".join(row[2] for row in rows if len(row) > 2 and f"`{do}`" in row[1])
        named = {*re.findall(r"`(\w+)\??`", words), "do", "key", "version", "typed", "end_turn"}
        assert set(arguments) - named <= set(DESCRIBED_SINCE_1_0.get(do, "").split()), do


def test_the_document_and_the_manual_promise_the_same_routes(document):
    described = {
        f"{method.upper()} {path.removeprefix('/api/v1').replace('{campaign}', '{id}')}"
        for path, methods in document["paths"].items()
        for method in methods
    }
    listed = re.findall(r"`([A-Z]+ /[^`]+)`", manual("## Routes", "## Commands"))
    assert described | {"GET /openapi.json"} == set(listed)


def test_the_document_names_no_python_module(document):
    assert not re.findall(r"combat[._]+(?:rules|web|table)\w*", json.dumps(document))


def test_a_mat_takes_only_a_picture_that_the_campaign_has(party):
    answer = party.gm.request("POST", "/commands", json={"do": "lay_mat", "picture": "nothing"})
    assert answer.json()["error"] == "There is no such picture."


def test_the_document_allows_a_key_and_version_and_names_the_bearer_token(document):
    commands = [node for node in nodes(document) if "const" in node.get("do", ())]
    assert all({"key", "version"} <= set(properties) for properties in commands)
    (scheme,) = document["components"]["securitySchemes"].items()
    assert scheme[1]["scheme"] == "bearer"
    assert document["paths"]["/api/v1/campaigns/{campaign}"]["get"]["security"] == [{scheme[0]: []}]
    assert "security" not in document["paths"]["/api/v1/join"]["post"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/api/v1", b"", 404),
        ("GET", "/api/v1/", b"", 404),
        ("POST", "/api/v1/nothing", b"{}", 404),
        ("GET", "/api/v2/campaigns", b"", 404),
        ("GET", "/api/v1/campaigns/{id}/", b"", 404),
        ("GET", "/api/v1/campaigns", b"", 405),
        ("DELETE", "/api/v1/join", b"", 405),
        ("GET", "/api/v1/campaigns/{id}/commands", b"", 405),
        ("PUT", "/api/v1/campaigns/{id}/log", b"{}", 405),
        ("GET", "/api/v1/campaigns/unknown", b"", 401),
        ("GET", "/api/v1/campaigns/{id}%00", b"", 401),
        ("POST", "/api/v1/campaigns", b"", 400),
        ("POST", "/api/v1/campaigns", b'{"name": "", "rules": "toys"}', 400),
        ("POST", "/api/v1/campaigns", b'{"name": "A", "rules": "chess"}', 400),
        ("POST", "/api/v1/join", b'{"invite": "no", "name": "A"}', 403),
        ("POST", "/api/v1/campaigns/{id}/commands", b"[]", 400),
        ("POST", "/api/v1/campaigns/{id}/commands", b"\xff", 400),
        ("POST", "/api/v1/campaigns/{id}/commands", b'{"do": "dance"}', 400),
        ("POST", "/api/v1/campaigns/{id}/commands", b'{"do": "end_fight"}', 409),
        pytest.param("POST", "/api/v1/campaigns/{id}/commands", b"[" * 50_000, 400, id="deep"),
        pytest.param("POST", "/api/v1/campaigns/{id}/commands", b" " * 3_000_000, 400, id="huge"),
    ],
)
def test_every_error_is_json_with_a_sentence(party, method, path, body, status):
    bearer = {"Authorization": f"Bearer {party.gm.token}"}
    response = party.api.http.request(
        method, path.format(id=party.id), content=body, headers=bearer
    )
    assert (response.status_code, response.headers["Content-Type"]) == (status, "application/json")
    assert response.json()["ok"] is False
    assert response.json()["error"].endswith((".", "?"))
    assert ("Allow" in response.headers) == (status == 405)


def test_a_wrong_token_and_a_missing_campaign_get_the_same_answer(party):
    wrong = replace(party.gm, token=party.gm.token[:-26] + "a" * 26)
    missing = replace(party.gm, campaign="b" * 10, token="b" * 10 + party.gm.token[10:])
    assert wrong.request("GET").json() == missing.request("GET").json()


def test_the_api_takes_no_cookie_so_another_site_cannot_use_it(local):
    with local.new_browser() as browser:
        campaign = browser.post("/", data={"name": "A", "rules": "toys"}).url.path.split("/")[2]
        assert browser.get(f"/api/v1/campaigns/{campaign}").status_code == 401


def test_odds_are_exact_fractions_and_roll_nothing(party):
    before = party.ann.view()
    roll = {"do": "check", "who": "ace", "trait": "Strength", "difficulty": "Fair"}
    assert party.ann.request("POST", "/odds", json=roll).json()["odds"][0]["chance"] == "50/81"
    assert party.ann.view() == before
