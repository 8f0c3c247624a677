"""Every saved field with its types, default and limits, and the record of them in fields.json.

`python -m tests.saved.fields` brings the record up to date, if the code has only added to it.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

RECORD = Path(__file__).with_name("fields.json")
_UPPER = ("maximum", "maxLength", "maxItems", "maxProperties")
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")


class _WithFactories(GenerateJsonSchema):
    def get_default_value(self, schema):
        factory = schema.get("default_factory")
        return factory() if factory else super().get_default_value(schema)


def _saved_types():
    from combat.autopilot.orders import Orders
    from combat.exchange.campaign import shape
    from combat.rules.deadlands.initiative.complex_actions import ComplexAction
    from combat.rules.engine.events import KINDS, Event
    from combat.rules.games import GAMES

    import_module("combat.table.commands.submission")  # for the table's own events
    yield from {"orders": Orders, "any event": Event}.items()
    for part in (shape.Campaign, shape.Entry, shape.Told, shape.Reversal):
        yield f"file {part.__name__.lower()}", part
    for kind, event in KINDS.items():
        if event.__module__.startswith("combat."):
            yield f"event {kind}", event
    for game in GAMES.values():
        yield f"{game.key} setting", game.types.campaign
        yield f"{game.key} combatant", game.types.combatant
        yield f"{game.key} fight", game.types.fight
        for do, command in game.command_named.items():
            if issubclass(command, ComplexAction):  # saved while it waits for the holders
                yield f"declared {do}", command


def _choices(schema, definitions):
    if "$ref" in schema:
        yield from _choices(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    elif "anyOf" in schema:
        for choice in schema["anyOf"]:
            yield from _choices(choice, definitions)
    else:
        yield schema


def _parts(schema):
    yield from schema.get("properties", {}).items()
    yield from enumerate(schema.get("prefixItems", ()))
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield "*", inner


def _flatten(path, schema, definitions, above=()):
    """A type that holds itself, as a condition's effects do, is recorded only at the top."""
    field = {"is": []} | ({"default": schema["default"]} if "default" in schema else {})
    yield path, field
    for choice in _choices(schema, definitions):
        values = [choice["const"]] if "const" in choice else choice.get("enum", ())
        field["is"] += [repr(value) for value in values] or [choice.get("type", "anything")]
        field |= {limit: choice[limit] for limit in _UPPER + _LOWER if limit in choice}
        for step, inner in _parts(choice) if not any(choice is one for one in above) else ():
            if not (path.startswith("event ") and "/" not in path and step in {"who", "rolls"}):
                yield from _flatten(f"{path}/{step}", inner, definitions, (*above, choice))


def present():
    fields = {}
    for name, kind in _saved_types():
        schema = TypeAdapter(kind).json_schema(schema_generator=_WithFactories)
        fields.update(_flatten(name, schema, schema.get("$defs", {})))
    return fields


def recorded():
    return json.loads(RECORD.read_text("utf-8"))


def _is_kept(default, now):
    """A whole document of defaults may gain a field, as any document may."""
    if default and isinstance(default, dict) and isinstance(now, dict):
        return default.items() <= now.items()
    return now == default


def _changes(was, now):
    if lost := set(was["is"]) - set(now["is"]):
        yield f"no longer takes {', '.join(sorted(lost))}"
    if "default" in was and not _is_kept(was["default"], now.get("default", ...)):
        yield "has another default"
    for limits, loosest in ((_UPPER, max), (_LOWER, min)):
        for limit in now.keys() & limits:
            if limit not in was or loosest(was[limit], now[limit]) != now[limit]:
                yield f"has a tighter {limit}"


def broken_promises(record, fields):
    """The ways in which data that was saved under `record` would now be refused or misread."""
    for path, was in record.items():
        changes = _changes(was, fields[path]) if path in fields else ["is gone"]
        yield from (f"{path} {change}" for change in changes)
    for path, now in fields.items():
        if path not in record and path.rpartition("/")[0] in record and "default" not in now:
            yield f"{path} is new, and needs a default"


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "phudge_site.settings")
    django.setup()
    fields = present()
    if broken := list(broken_promises(recorded(), fields)):
        sys.exit("\n".join(broken))
    lines = (f"{json.dumps(path)}: {json.dumps(fields[path])}" for path in sorted(fields))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
