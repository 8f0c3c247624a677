"""The editor of powers: opening it, drawing its draft, and saving that."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from msgspec.structs import replace
from pydantic import Field

from combat.rules.engine.fields import Input, read
from combat.rules.engine.sheet_merge import Choice
from combat.rules.powers.model import Power
from combat.rules.refusal import Refusal
from combat.screens.shared.power_editor.blanks import Values
from combat.screens.shared.power_editor.dialog import (
    CHOOSING,
    Editor,
    EditorSentences,
    back_to_patterns,
    pattern_chooser,
)
from combat.screens.shared.power_editor.sentences import Sentences
from combat.screens.templating import table_url
from combat.table.commands.envelope import open_envelope, read_json
from combat.table.library.powers import SavePower
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs.view import drawn, screen_request
from combat.web.errors import status_of
from combat.web.powers import subjects
from combat.web.powers.subjects import Subject, subject_of
from combat.web.powers.trying import tried
from combat.web.sending import send


class _Posted(Input):
    values: Annotated[dict[str, str], Field(max_length=4000)]
    action: Literal["", "save", "library"] = ""  # with none, the draft is only drawn
    key: str = ""
    settled: dict[str, Choice] = {}
    replace: bool = False


def open_editor(request: HttpRequest, table: Table, seat: Seat) -> Editor:
    subject = subject_of(table, seat, screen_request(request, table, seat))
    values, address = subject.opening(), table_url("power-draft", **dict(request.GET.lists()))
    return Editor(subject.title, address, values, _draw(subject, values))


@seated
@require_POST
def draft(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    subject = subject_of(table, seat, screen_request(request, table, seat))
    posted = read(_Posted, read_json(request.body))
    if not posted.action:
        return drawn(_draw(subject, posted.values))
    sentences = Sentences(table.game, posted.values, subject.owner)
    try:
        return JsonResponse(_save(subject, _read(subject, sentences), posted))
    except Refusal as refusal:
        field = sentences.typed_for(refusal.field) or refusal.field
        answer = {"reason": refusal.reason, "field": field}
        return JsonResponse(answer, status=status_of(refusal))


def _read(subject: Subject, sentences: Sentences) -> Any:
    """What the sentences say, or a refusal whose field is the key of a blank."""
    written = subject.write(sentences)
    if sentences.fault:
        raise sentences.fault
    try:
        return subject.checked(written)
    except Refusal as refusal:
        raise sentences.at_blank(refusal) from None


def _draw(subject: Subject, values: Values) -> EditorSentences:
    game = subject.table.game
    if values.get(CHOOSING):
        return pattern_chooser(game, values)
    sentences = Sentences(game, values, subject.owner)
    shown = EditorSentences(
        to_patterns=back_to_patterns(values),
        blocks=sentences.blocks,
        ticks=subject.ticks(values),
        warning=subject.warning,
        buttons=subject.buttons,
    )
    try:
        thing = _read(subject, sentences)
    except Refusal as refusal:
        return replace(shown, problem=refusal.reason)
    shown = replace(shown, words=subject.words(thing))
    return tried(shown, subject, thing, values) if subject.is_tried else shown


def _save(subject: Subject, thing: Any, posted: _Posted) -> dict[str, str]:
    if posted.action == subjects.TO_LIBRARY and isinstance(thing, Power):
        command, answer = subjects.keeping(thing), {"done": "It is in the library: Menu, Powers."}
    else:
        command, answer = subject.saving(thing, posted.values), {"then": subject.then}
    if command["do"] == SavePower.do:
        command["replace"] = posted.replace
    elif posted.settled:
        command["settled"] = posted.settled
    send(subject.table, subject.seat, open_envelope(command | {"key": posted.key}))
    return answer
