"""The JSON API's routes for files. Bodies are read as streams, since a file can be large."""

from django.http import HttpRequest, HttpResponse, QueryDict
from ninja import Router

from combat.exchange import character, ruleset
from combat.exchange.campaign.shape import LARGEST_FILE
from combat.web.api import responses
from combat.web.api.routes import Json, keys_to, sit
from combat.web.exchange import campaigns, characters, rulesets, scenes

router = Router()
_TAKING_A_FILE = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}
_MAP_OPTIONS = [
    {"in": "query", "required": False, "name": name, "schema": {"type": kind}, "description": says}
    for name, kind, says in (
        ("square", "number", "The side of one square, in the game's unit"),
        ("name", "string", "The scene's name"),
    )
]


@router.post("/campaigns/import", response=responses.Opened, openapi_extra=_TAKING_A_FILE)
def import_campaign(request: HttpRequest) -> Json:
    """Makes a new campaign from a campaign or ruleset file, and answers as for any new campaign."""
    request.POST = QueryDict()  # the body is the file, even where curl labels it as a form
    return keys_to(*campaigns.take_in(request, lambda: request.read(LARGEST_FILE + 1)))


@router.get("/campaigns/{campaign}/export")
def export_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    """The campaign file, for the GM."""
    return campaigns.campaign_file(*sit(request, campaign))


@router.get("/campaigns/{campaign}/ruleset/export")
def export_ruleset(request: HttpRequest, campaign: str) -> HttpResponse:
    """The ruleset file, for the GM."""
    return rulesets.ruleset_file(*sit(request, campaign))


@router.post(
    "/campaigns/{campaign}/ruleset/import", response=responses.Saved, openapi_extra=_TAKING_A_FILE
)
def import_ruleset(request: HttpRequest, campaign: str) -> Json:
    """Takes a ruleset file's settings, bestiary and powers in one undoable step, for the GM."""
    table, seat = sit(request, campaign)
    ruleset.require_house_rules(table, seat)
    opened = ruleset.read_ruleset(request.read(ruleset.LARGEST_FILE + 1))
    return {"version": rulesets.bring_in(table, seat, opened)}


@router.post(
    "/campaigns/{campaign}/characters/import",
    response=responses.Saved,
    openapi_extra=_TAKING_A_FILE,
)
def import_character(request: HttpRequest, campaign: str) -> Json:
    table, seat = sit(request, campaign)
    version = characters.bring_in(table, seat, request.read(character.LARGEST_FILE + 1))
    return {"version": version}


@router.post(
    "/campaigns/{campaign}/scenes/import",
    response=responses.SceneImported,
    openapi_extra=_TAKING_A_FILE | {"parameters": _MAP_OPTIONS},
)
def import_scene(request: HttpRequest, campaign: str) -> Json:
    """Adds a scene from a Universal VTT file, for the GM, and does not show it."""
    scene, version, needs_picture = scenes.bring_in(request, *sit(request, campaign))
    return {"scene": scene, "version": version, "needs_picture": needs_picture}


@router.get("/campaigns/{campaign}/characters/{who}/export")
def export_character(request: HttpRequest, campaign: str, who: str) -> HttpResponse:
    """A character file, for the GM or the character's player."""
    return characters.character_file(*sit(request, campaign), who)
