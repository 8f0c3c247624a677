from typing import Any

from django.db import models
from pydantic_core import from_json, to_json


class DocumentField(models.Field):
    """JSON kept as text, since PostgreSQL's jsonb would reorder a sheet's skills."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else from_json(value)

    def get_prep_value(self, value: Any) -> str:
        return to_json(value).decode()

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)
