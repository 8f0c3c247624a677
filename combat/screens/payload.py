"""What a button or a form sends, made here so that no template builds a command."""

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from msgspec.json import encode

from combat.rules.engine.fields import Input
from combat.rules.value import Value


class Payload(Value):
    """JSON, ready to stand in an attribute between single quotes."""

    json: str

    def __html__(self) -> Markup:
        return Markup(self.json)  # noqa: S704  # escaped in `_packed`


def command(kind: type[Input], /, **values: object) -> Payload:
    """A command, or as much of it as its form does not fill in."""
    return _packed(kind, {"do": kind.do}, values)  # type: ignore[attr-defined]


def arguments(kind: type[Input], /, **values: object) -> Payload:
    """What one button or choice adds to its form's command."""
    return _packed(kind, {}, values)


def _packed(kind: type[Input], head: dict[str, object], values: dict[str, object]) -> Payload:
    if unknown := values.keys() - kind.__pydantic_fields__.keys():
        raise TypeError(f"{kind.__name__} takes no {', '.join(sorted(unknown))}.")
    return Payload(str(htmlsafe_json_dumps(head | values, lambda data: encode(data).decode())))
