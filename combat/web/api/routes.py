"""The JSON API, for bots and scripts. It takes only a bearer token, so it needs no CSRF check."""

from typing import Any

from django.db import Error
from django.http import HttpRequest, HttpResponse
from ninja import Router

from combat.live import credentials, observers
from combat.live.broadcast import announce
from combat.rules.engine import runner
from combat.rules.engine.command import Command
from combat.rules.engine.fields import Input, read
from combat.rules.refusal import Malformed, Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import open_envelope, read_json
from combat.table.errors import NoSeat, NotSaved
from combat.table.seats import seating, tokens
from combat.table.storage import log
from combat.table.storage.log import Passage
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import admit_new_campaign
from combat.web.api import responses
from combat.web.api.openapi import DescribedAPI, promised_commands, whole_numbers
from combat.web.errors import refuse
from combat.web.table_page import whole_number

LARGEST_PAGE = 200
Json = dict[str, Any]
api = DescribedAPI(title="Phudge Table", version="1", docs_url=None, urls_namespace="api")
router = Router()


class NewCampaign(Input):
    name: str
    rules: str
    starting_set: str = ""


class Joining(Input):
    invite: str
    name: str


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refuse(request, refusal)


@api.exception_handler(Error)
def _not_saved(request: HttpRequest, error: Error) -> HttpResponse:
    return refuse(request, NotSaved())


def token_of(request: HttpRequest) -> str:
    if token := credentials.bearer(request.headers.get("Authorization", "")):
        return token
    raise NoSeat("Send a seat's token in the header “Authorization: Bearer”.")


def sit(request: HttpRequest, campaign: str) -> tuple[Table, Seat]:
    return tokens.sit(token_of(request), campaign)


def keys_to(table: Table, gm: Seat) -> Json:
    token, invite = tokens.seat_token(table, gm), tokens.invite_token(table)
    return {"id": table.id, "seat": gm.seat, "token": token, "invite": invite}


@router.post(
    "/campaigns", response=responses.Opened, openapi_extra=api.taking("CampaignBody", NewCampaign)
)
def open_campaign(request: HttpRequest) -> Json:
    wanted = read(NewCampaign, read_json(request.body))
    admit_new_campaign(request)
    return keys_to(*seating.open_campaign(wanted.name, wanted.rules, wanted.starting_set))


@router.post("/join", response=responses.Seated, openapi_extra=api.taking("JoinBody", Joining))
def join(request: HttpRequest) -> Json:
    joining = read(Joining, read_json(request.body))
    table = tokens.invited(joining.invite)
    change, seat = seating.add_player(table.id, joining.name)
    announce(change)
    return {"id": table.id, "seat": seat.seat, "token": tokens.seat_token(table, seat)}


@router.get("/campaigns/{campaign}", response=responses.View)
def read_view(request: HttpRequest, campaign: str) -> Json:
    table, seat = sit(request, campaign)
    observers.notify_from_thread(table)
    return table.view(seat)


def _in_json(table: Table, passage: Passage) -> Json:
    ladder = table.game.ruleset.ladder
    lines = [
        {
            "text": f"Undone: {line}" if passage.is_undo else str(line),
            "detail": line.detail,
            "working": [roll.working(line.ladder or ladder) for roll in line.rolls],
            "cards": line.cards,
        }
        for line in passage.lines
    ]
    return {"event": passage.version, "at": passage.at, "undone": passage.undone, "lines": lines}


_PAGING = whole_numbers(limit=f"100 by default, and {LARGEST_PAGE} at most", before="An event")


@router.get("/campaigns/{campaign}/log", response=responses.Log, openapi_extra=_PAGING)
def read_log(request: HttpRequest, campaign: str) -> Json:
    """The latest entries, oldest first. Pass `earlier` as `?before=` for the page before them."""
    table, seat = sit(request, campaign)
    size = whole_number(request, "limit", 100)
    if not 1 <= size <= LARGEST_PAGE:
        raise Malformed(f"“limit” goes from 1 to {LARGEST_PAGE}.", "limit")
    before = whole_number(request, "before", table.version + 1)
    passages, earlier = log.page(table.id, table.game, seat, before, size)
    return {"entries": [_in_json(table, passage) for passage in passages], "earlier": earlier}


_COMMANDS = promised_commands()
_ANY_COMMAND = api.taking("CommandBody", *_COMMANDS)
_ANY_PLAY = api.taking("OddsBody", *(shape for shape in _COMMANDS if issubclass(shape, Command)))


@router.post(
    "/campaigns/{campaign}/commands", response=responses.Receipt, openapi_extra=_ANY_COMMAND
)
def send_command(request: HttpRequest, campaign: str) -> Json:
    sit(request, campaign)
    receipt = submission.submit(campaign, token_of(request), open_envelope(read_json(request.body)))
    announce(receipt.change)
    return {"version": receipt.version, "rolls": receipt.rolls}


@router.post("/campaigns/{campaign}/odds", response=responses.Odds, openapi_extra=_ANY_PLAY)
def work_out_odds(request: HttpRequest, campaign: str) -> Json:
    """The exact chances of a command, as fractions. Nothing is rolled."""
    table, seat = sit(request, campaign)
    wanted = runner.parse(table.game, open_envelope(read_json(request.body)).command)
    found = [
        {
            "title": odds.title,
            "chance": str(odds.chance),
            "outcomes": {band.key: str(band.chance) for band in odds.bands},
        }
        for odds in runner.preview(table.game, table.state, wanted, seat).odds
    ]
    return {"odds": found}
