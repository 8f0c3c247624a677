"""Saving a step, in plain SQL: building the ORM's queries costs more than running them."""

from django.db import connection
from pydantic_core import to_json

from combat.rules.engine.documents import Reversal, dump_text
from combat.table.storage.log import Entry
from combat.table.storage.snapshot import Table


class Overtaken(Exception):
    """Another command was saved first."""


def write_state(before: Table, after: Table) -> None:
    """Only what differs. Call it inside a transaction."""
    campaign, was, now = before.id, before.state, after.state
    setting = None if now.setting is was.setting else dump_text(now.setting)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE combat_campaign SET version = %s, turn_version = %s,"
            " setting = COALESCE(%s, setting) WHERE id = %s AND version = %s",
            [after.version, after.turn_version, setting, campaign, before.version],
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
        for who, one in now.combatants.items():
            if one is not was.combatants.get(who):
                cursor.execute(
                    "INSERT INTO combat_combatant (campaign_id, slug, data) VALUES (%s, %s, %s)"
                    " ON CONFLICT (campaign_id, slug) DO UPDATE SET data = excluded.data",
                    [campaign, who, dump_text(one)],
                )
        for who in was.combatants.keys() - now.combatants.keys():
            cursor.execute(
                "DELETE FROM combat_combatant WHERE campaign_id = %s AND slug = %s", [campaign, who]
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
