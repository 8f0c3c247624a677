"""The OpenAPI document. Bodies are read by our own code, for its sentences, and described here."""

import json
import re
from itertools import chain
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from combat.rules.games import GAMES
from combat.table.commands.envelope import Stamp
from combat.table.commands.parsing import ADDED_COMMANDS
from combat.table.journal.commands import Write
from combat.web.api.responses import Failed

Json = dict[str, Any]
_REFERENCE = "#/components/schemas/{model}"
# The pages send other commands too, which are theirs alone and may change with them.
_PROMISED = """
    add edit remove end_turn start end_fight open_session close_session undo check ask_roll
    wound heal mark pass_time set_options say add_scene show_scene set_scene
    place lay_mat add_obstacle add_walls door reveal conceal use resist add_condition award improve
    deal keep hold interrupt pass step_in withdraw act contest draw quick_draw reload shoot strike
    move cast medicine wind damage give_chip spend_chip attack repair spend_point set_rules
"""
# Likewise these arguments of promised commands.
_FOR_PAGES = {
    "add_scene": ("ready_made", "picture", "has_floor"),
    "set_scene": ("name", "notes", "notes_picture", "has_floor", "grid"),
    **dict.fromkeys(("reveal", "conceal"), ("stroke", "radius", "room", "all")),
    "attack": ("whole_turn", "blow"),
    "strike": ("blow",),
    "improve": ("to", "among"),
    "add": ("other_skills", "usual_parts"),
    "edit": ("baseline", "settled", "usual_parts"),
    "check": ("label", "track"),
    "contest": ("everyone", "label", "secret", "track", "chase_round", "parts"),
    "cast": ("targets", "at"),
    "resist": ("chips", "number"),
    "award": ("chip",),
    "say": ("voice",),
    "lay_mat": ("picture",),
    "add_obstacle": ("label", "shape"),
    "close_session": ("award",),
    "set_rules": ("warned", "baseline", "renamed", "renamed_wounds"),
    "ask_roll": ("failure", "track"),
}


def promised_commands() -> list[type[BaseModel]]:
    named = [game.command_named for game in GAMES.values()]
    promised = _PROMISED.split()
    kinds = (some[do] for some in named for do in promised if do in some)
    return [*dict.fromkeys(kinds), Write, *ADDED_COMMANDS.values()]


def whole_numbers(**meanings: str) -> Json:
    """The `openapi_extra` of a route that takes these in its query."""
    number = {"in": "query", "required": False, "schema": {"type": "integer"}}
    return {"parameters": [number | {"name": n, "description": d} for n, d in meanings.items()]}


def _json(name: str) -> Json:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=name)}}}


def _drop_unused_schemas(document: Json) -> None:
    """Those that only an argument for the pages referred to."""
    schemas, text = document["components"]["schemas"], json.dumps(document, default=str)
    if unused := [name for name in schemas if f'"{_REFERENCE.format(model=name)}"' not in text]:
        for name in unused:
            del schemas[name]
        _drop_unused_schemas(document)


class _NamedByGame(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        """Where two shapes have one name, their game tells them apart, and not their module."""
        return super().normalize_name(re.sub(r"^combat\.rules\.(\w+)\..*\.", r"\1.", name))


class DescribedAPI(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._bodies: dict[str, tuple[type[BaseModel], ...]] = {}

    def taking(self, name: str, *shapes: type[BaseModel]) -> Json:
        """The `openapi_extra` of a route whose body is any one of these."""
        self._bodies[name] = shapes
        return {"requestBody": {"required": True, "content": _json(name)}}

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**where)
        document["components"]["schemas"] |= self._schemas()
        document["components"]["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
        refused = {"description": "Refused, and nothing changed", "content": _json("Failed")}
        for path, operations in document["paths"].items():
            for operation in operations.values():
                operation["responses"]["default"] = refused
                if "{campaign}" in path:
                    operation["security"] = [{"seat": []}]
        _drop_unused_schemas(document)
        return document

    def _schemas(self) -> Json:
        bodies: list[type[BaseModel]] = [Failed, *chain.from_iterable(self._bodies.values())]
        references, top = models_json_schema(
            [(shape, "validation") for shape in bodies],
            ref_template=_REFERENCE,
            schema_generator=_NamedByGame,
        )
        schemas: Json = top["$defs"]
        stamp = Stamp.model_json_schema()["properties"]
        for (shape, _), reference in references.items():
            if do := getattr(shape, "do", None):
                schema = schemas[reference["$ref"].rpartition("/")[2]]
                schema["properties"] = {"do": {"const": do}, **schema["properties"], **stamp}
                schema["required"] = ["do", *schema.get("required", ())]
                for argument in _FOR_PAGES.get(do, ()):
                    schema["properties"].pop(argument, None)  # another game may not have it
                if do == "add":
                    schema["properties"]["beast"] = {"type": "string", "title": "Bestiary name"}
        for name, shapes in self._bodies.items():
            schemas[name] = {"anyOf": [references[shape, "validation"] for shape in shapes]}
        return schemas
