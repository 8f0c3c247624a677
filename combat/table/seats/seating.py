"""Opening a campaign, and who sits at it. None of this is a game event, so undo passes over it."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from combat import models
from combat.rules.engine import documents
from combat.rules.engine.events import Event, Told
from combat.rules.engine.fields import Input, Name, read
from combat.rules.engine.game import AnyGame
from combat.rules.engine.lookalikes import is_invisible, look_alike
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyState
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Role
from combat.rules.games import game_named
from combat.rules.refusal import Forbidden, Malformed, Refusal
from combat.table import limits
from combat.table.library.stock import Stock, shelve
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.log import Entry
from combat.table.storage.scene_archive import scenes_with_seat
from combat.table.storage.snapshot import Change, Seat, Table
from combat.table.storage.writing import write_entry, write_state

MOST_SEATS = 30


class SatDown(Event, kind="sat_down"):
    says = "takes a seat"
    tone = "quiet"


class Unseated(Event, kind="unseated"):
    says = "no longer has a seat"
    tone = "quiet"


class _Named(Input):
    name: Name


def read_name(written: object) -> str:
    return read(_Named, {"name": written}).name


def open_campaign(name: object, rules: object, starting_set: str = "") -> tuple[Table, Seat]:
    title, game = read_name(name), game_named(rules)
    if game.house_rules:
        game = game.house_rules.starting_from(starting_set)
    elif starting_set:
        raise Malformed(f"{game.title} has no starting sets.", "starting_set")
    return open_campaign_of(title, game)


def open_campaign_of(title: str, game: AnyGame, stock: Stock | None = None) -> tuple[Table, Seat]:
    with transaction.atomic():
        setting = documents.dump(game.new_state().setting)
        campaign = models.Campaign.objects.create(
            id=tokens.new_id(), name=title, rules=game.key, setting=setting
        )
        gm = campaign.seat_set.create(slug=tokens.new_id(), name=game.wording.gm, role="gm")
        if stock:
            shelve(campaign.id, stock)
    table = store.current(campaign.id)
    return table, table.seats[gm.slug]


def _passed_on(cast: Mapping[str, Combatant], seats: Container[str]) -> dict[str, Combatant]:
    return {
        who: replace(one, seat=None) if one.seat and one.seat not in seats else one
        for who, one in cast.items()
    }


def without_lost_seats(
    state: AnyState, seats: Container[str], scenes: Iterable[str] = ()
) -> AnyState:
    """The characters of a seat that is gone pass to the GM.

    Of the scenes that are not shown, it looks in these and in any that has just changed.
    """
    setting, offstage = state.setting, state.offstage
    for stage in filter(None, map(offstage.get, {*scenes, *offstage.changes})):
        passed_on = Stage(stage.scene, _passed_on(stage.cast, seats))
        offstage = offstage.amended({stage.scene.id: passed_on})
    if (absent := tuple(one for one in setting.absent if one.seat in seats)) != setting.absent:
        setting = replace(setting, absent=absent)
    cast = _passed_on(state.combatants, seats)
    return replace(state, setting=setting, combatants=cast, offstage=offstage)


def amended(
    before: Table, event: Event | None, do: str = "amend", seat: str = "", key: str = ""
) -> Change:
    """Close a transaction that changed the campaign's other rows, as one new version."""
    after = store.read(before.id)
    lost = before.seats.keys() - after.seats.keys()
    scenes = (scene for slug in lost for scene in scenes_with_seat(before.id, slug))
    state = without_lost_seats(before.state, after.seats, scenes)
    after = replace(after, version=before.version + 1, state=state)
    write_state(before, after)
    after = replace(after, state=replace(state, offstage=state.offstage.once_saved()))
    if not (event or key):
        return Change(before, after)
    told = (Told(event),) if event else ()
    entry = Entry(after.version, timezone.now(), do, told, seat=seat)
    write_entry(before.id, entry, key)
    return Change(before, after, entry)


def amend(campaign: str, edit: Callable[[Table], Event | None]) -> Change:
    with store.locked(campaign) as before:
        change = amended(before, edit(before))
    store.remember(change.after)
    return change


def seat_someone(table: Table, slug: str, name: str, role: Role) -> Event:
    if is_invisible(name):
        raise Malformed("That name is invisible. Type one that the others can read.", "name")
    for seat in table.seats.values():
        if look_alike(seat.name, name):
            raise Refusal(f"Someone here is already called {seat.name}.", "name")
    if len(table.seats) >= MOST_SEATS:
        raise Refusal(f"This table is full: it has {MOST_SEATS} seats.", "name")
    models.Seat.objects.create(
        campaign_id=table.id, slug=slug, name=name, role=role, seen_version=table.version
    )
    return SatDown(who=name)


def add_player(campaign: str, written: object) -> tuple[Change, Seat]:
    limits.ARRIVALS.spend(campaign)
    name, slug = read_name(written), tokens.new_id()
    change = amend(campaign, lambda table: seat_someone(table, slug, name, "player"))
    return change, change.after.seats[slug]


def require_gm(table: Table, seat: Seat) -> None:
    if not seat.is_gm:
        raise Forbidden(f"Only the {table.game.wording.gm} can do that.")


def _update_seat(table: Table, slug: str, **fields: object) -> Seat:
    if slug not in table.seats:
        raise Refusal("Nobody has that seat.", "seat")
    models.Seat.objects.filter(campaign=table.id, slug=slug).update(**fields)
    models.Knock.objects.filter(seat__campaign=table.id, seat__slug=slug).delete()
    models.PushSubscription.objects.filter(seat__campaign=table.id, seat__slug=slug).delete()
    return table.seats[slug]


def reissue_link(campaign: str, slug: str) -> Change:
    """The old link stops working, on every device that used it."""

    def reissue(table: Table) -> None:
        _update_seat(table, slug, counter=F("counter") + 1)

    return amend(campaign, reissue)


def remove_seat(campaign: str, slug: str) -> Change:
    def remove(table: Table) -> Event:
        if not any(seat.is_gm and seat.seat != slug for seat in table.seats.values()):
            raise Refusal(f"The table needs its {table.game.wording.gm}.", "seat")
        return Unseated(who=_update_seat(table, slug, removed=True).name)

    return amend(campaign, remove)


def renew_invite(campaign: str) -> Change:
    def renew(table: Table) -> None:
        models.Campaign.objects.filter(id=table.id).update(invite_counter=F("invite_counter") + 1)
        models.Knock.objects.filter(seat__campaign=table.id, admitted=False).delete()

    return amend(campaign, renew)


def rename_campaign(campaign: str, written: object) -> Change:
    name = read_name(written)

    def rename(table: Table) -> None:
        models.Campaign.objects.filter(id=table.id).update(name=name)

    return amend(campaign, rename)
