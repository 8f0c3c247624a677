"""The JSON API's errors and its OpenAPI document."""

from dataclasses import replace

import pytest

from combat.rules.games import GAMES
from combat.table.reading import ERRANDS


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(branch)


@pytest.fixture
def document(local):
    return local.http.get("/api/v1/openapi.json").json()


def test_every_reference_in_the_document_resolves(document):
    references = {node["$ref"] for node in nodes(document) if "$ref" in node}
    assert references
    for reference in references:
        place = document
        for step in reference.removeprefix("#/").split("/"):
            assert step in place, reference
            place = place[step]


def test_the_document_describes_every_command_and_errand(document):
    described = {node["do"]["const"] for node in nodes(document) if "const" in node.get("do", ())}
    commands = {do for game in GAMES.values() for do in game.command_named}
    assert described == {*commands, *ERRANDS, "launch"}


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
