"""The JSON API's routes for files. Bodies are read as streams, since a file can be large."""

from django.http import HttpRequest, HttpResponse, QueryDict
from ninja import Router

from combat.exchange import character
from combat.exchange.campaign.shape import LARGEST_FILE
from combat.web.api import responses
from combat.web.api.routes import Json, keys_to, sit
from combat.web.exchange import campaigns, characters

router = Router()
_TAKING_A_FILE = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}


@router.post("/campaigns/import", response=responses.Opened, openapi_extra=_TAKING_A_FILE)
def import_campaign(request: HttpRequest) -> Json:
    """Makes a new campaign from a campaign file, and answers as for any new campaign."""
    request.POST = QueryDict()  # the body is the file, even where curl labels it as a form
    return keys_to(*campaigns.take_in(request, lambda: request.read(LARGEST_FILE + 1)))


@router.get("/campaigns/{campaign}/export")
def export_campaign(request: HttpRequest, campaign: str) -> HttpResponse:
    """The campaign file, for the GM."""
    return campaigns.campaign_file(*sit(request, campaign))


@router.post(
    "/campaigns/{campaign}/characters/import",
    response=responses.Saved,
    openapi_extra=_TAKING_A_FILE,
)
def import_character(request: HttpRequest, campaign: str) -> Json:
    table, seat = sit(request, campaign)
    version = characters.bring_in(table, seat, request.read(character.LARGEST_FILE + 1))
    return {"version": version}


@router.get("/campaigns/{campaign}/characters/{who}/export")
def export_character(request: HttpRequest, campaign: str, who: str) -> HttpResponse:
    """A character file, for the GM or the character's player."""
    return characters.character_file(*sit(request, campaign), who)
