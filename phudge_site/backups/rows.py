"""Copying every row from one database to another, of either kind."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BinaryField, Model


@contextlib.contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second database of Django's."""
    alias = str(file)
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    connections.settings[alias] = connections.configure_settings(wanted)["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def replace_rows(
    models: Sequence[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Call it inside a transaction on the target, at whose end the foreign keys are checked."""
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in models:
            table, fields = quote(model._meta.db_table), model._meta.concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            # Not bulk_create, which would stamp every campaign as made today.
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"  # noqa: S608
            cursor.execute(f"DELETE FROM {table}")  # noqa: S608
            step = 10 if any(isinstance(field, BinaryField) for field in fields) else 1000
            everything = model._base_manager.using(source.alias).order_by("pk")
            rows = everything.values_list(*(field.attname for field in fields)).iterator(step)
            while batch := list(islice(rows, step)):
                values = [
                    [f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)]
                    for row in batch
                ]
                cursor.executemany(insert, values)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
