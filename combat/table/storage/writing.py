"""Saving a step, in plain SQL: building the ORM's queries costs more than running them."""

from django.db import connection
from django.db.backends.utils import CursorWrapper
from pydantic_core import to_json

from combat import models
from combat.rules.engine.documents import dump_text
from combat.rules.engine.reversals import PRESENT, Reversal, Spread, differing, moved, spread
from combat.rules.engine.scene import Scene
from combat.table.storage.log import Entry
from combat.table.storage.scene_parts import APART, changed_parts, has_same_row
from combat.table.storage.snapshot import Table

_SAVE_SCENE = (
    "INSERT INTO combat_scene"
    " (campaign_id, slug, name, picture, notes_picture, has_floor, width, height, data)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT (campaign_id, slug) DO UPDATE"
    " SET name = excluded.name, picture = excluded.picture,"
    " notes_picture = excluded.notes_picture, has_floor = excluded.has_floor,"
    " width = excluded.width, height = excluded.height, data = excluded.data"
)
_SAVE_PART = (
    "INSERT INTO combat_scenepart (campaign_id, scene, name, text) VALUES (%s, %s, %s, %s)"
    " ON CONFLICT (campaign_id, scene, name) DO UPDATE SET text = excluded.text"
)
_DELETE_PARTS = "DELETE FROM combat_scenepart WHERE campaign_id = %s AND scene = %s"


class Overtaken(Exception):
    """Another command was saved first."""


def write_state(before: Table, after: Table) -> None:
    """Only what differs. Call it inside a transaction."""
    campaign, was, now = before.id, before.state, after.state
    setting = None if now.setting is was.setting else dump_text(now.setting, apart={"mat"})
    # Read first, since a scene that is not shown is read from the rows that are about to change.
    touched = now.offstage.touched_since(was.offstage)
    old, new = spread(was, touched), spread(now, touched)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE combat_campaign SET version = %s, turn_version = %s, shown_scene = %s,"
            " setting = COALESCE(%s, setting) WHERE id = %s AND version = %s",
            [
                after.version,
                after.turn_version,
                now.scene_id or "",
                setting,
                campaign,
                before.version,
            ],
        )
        if not cursor.rowcount:
            raise Overtaken
        if now.fight is None and was.fight:
            cursor.execute("DELETE FROM combat_fight WHERE campaign_id = %s", [campaign])
        elif now.fight != was.fight:
            cursor.execute(
                "INSERT INTO combat_fight (campaign_id, data) VALUES (%s, %s)"
                " ON CONFLICT (campaign_id) DO UPDATE SET data = excluded.data",
                [campaign, dump_text(now.fight)],
            )
        _write_scenes(cursor, campaign, old, new)
        _write_combatants(cursor, campaign, old, new)


def _write_scenes(cursor: CursorWrapper, campaign: str, old: Spread, new: Spread) -> None:
    for slug in differing(old.scenes, new.scenes):
        if scene := new.scenes.get(slug):
            _write_scene(cursor, campaign, old.scenes.get(slug), scene)
        else:
            cursor.execute(_DELETE_PARTS, [campaign, slug])
            cursor.execute(
                "DELETE FROM combat_scene WHERE campaign_id = %s AND slug = %s", [campaign, slug]
            )


def _write_scene(cursor: CursorWrapper, campaign: str, was: Scene | None, now: Scene) -> None:
    if was is None or not has_same_row(was, now):
        listed = [getattr(now, field) for field in models.Scene.LISTED]
        cursor.execute(_SAVE_SCENE, [campaign, now.id, *listed, dump_text(now, APART)])
    parts = changed_parts(was, now).items()
    if saved := [(campaign, now.id, name, text) for name, text in parts if text]:
        cursor.executemany(_SAVE_PART, saved)
    if gone := [(campaign, now.id, name) for name, text in parts if not text]:
        cursor.executemany(f"{_DELETE_PARTS} AND name = %s", gone)


def _write_combatants(cursor: CursorWrapper, campaign: str, old: Spread, new: Spread) -> None:
    changed = dict.fromkeys((*differing(old.combatants, new.combatants), *moved(old, new)))
    saved = [
        (campaign, who, new.waiting_in.get(who, PRESENT), dump_text(one))
        for who in changed
        if (one := new.combatants.get(who))
    ]
    if saved:
        cursor.executemany(
            "INSERT INTO combat_combatant (campaign_id, slug, scene, data)"
            " VALUES (%s, %s, %s, %s) ON CONFLICT (campaign_id, slug) DO UPDATE"
            " SET scene = excluded.scene, data = excluded.data",
            saved,
        )
    if gone := [(campaign, who) for who in changed if who not in new.combatants]:
        cursor.executemany(
            "DELETE FROM combat_combatant WHERE campaign_id = %s AND slug = %s", gone
        )


def write_entry(campaign: str, entry: Entry, key: str, reversal: Reversal | None = None) -> None:
    """With a reversal, even an empty one, it is a game event that undo can take back."""
    at = connection.ops.adapt_datetimefield_value(entry.at)
    told = to_json([told.dump() for told in entry.told]).decode()
    undo = (to_json(reversal or {}).decode(), reversal is not None, False)
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO combat_event"
            ' (campaign_id, version, at, seat, key, "do", told, reversal, undoable, undone)'
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)",
            [campaign, entry.version, at, entry.seat, key, entry.do, told, *undo],
        )
