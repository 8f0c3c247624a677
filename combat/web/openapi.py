"""The OpenAPI document. Bodies are read by our own code, for its sentences, and described here."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from combat.table.envelope import Stamp

Json = dict[str, Any]
_REFERENCE = "#/components/schemas/{model}"


class DescribedAPI(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._bodies: dict[str, tuple[type[BaseModel], ...]] = {}

    def taking(self, name: str, *shapes: type[BaseModel]) -> Json:
        """The `openapi_extra` of a route whose body is any one of these."""
        self._bodies[name] = shapes
        schema = {"$ref": _REFERENCE.format(model=name)}
        return {
            "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}
        }

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**where)
        document["components"]["schemas"] |= self._schemas()
        document["components"]["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for operation in operations.values() if "{campaign}" in path else ():
                operation["security"] = [{"seat": []}]
        return document

    def _schemas(self) -> Json:
        references, top = models_json_schema(
            [(shape, "validation") for shapes in self._bodies.values() for shape in shapes],
            ref_template=_REFERENCE,
        )
        schemas: Json = top["$defs"]
        stamp = Stamp.model_json_schema()["properties"]
        for (shape, _), reference in references.items():
            if do := getattr(shape, "do", None):
                schema = schemas[reference["$ref"].rpartition("/")[2]]
                schema["properties"] = {"do": {"const": do}, **schema["properties"], **stamp}
                schema["required"] = ["do", *schema.get("required", ())]
                if do == "add":
                    schema["properties"]["beast"] = {"type": "string", "title": "Bestiary name"}
        for name, shapes in self._bodies.items():
            schemas[name] = {"anyOf": [references[shape, "validation"] for shape in shapes]}
        return schemas
