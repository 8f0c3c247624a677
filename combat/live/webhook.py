"""Telling a Discord-style webhook whose turn it is, from a thread, so that no command waits."""

import ssl
import threading
import time
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException
from typing import NamedTuple

from django.db import Error, connection

from combat.live import discord, outbound
from combat.rules.engine.defeat import SideDown
from combat.rules.engine.viewer import PUBLIC
from combat.rules.powers.resuming import MustResist
from combat.screens.games import SCREENS
from combat.table.errors import NoSeat
from combat.table.library import forum_posts
from combat.table.storage.snapshot import Change, Table
from combat.table.webhook_address import check_address

BACK_OFF = (2, 4, 8, 16, 32, 60, 60, 60, 60)  # the seconds before each further try
# Discord restricts a sender that keeps on trying after one of these.
_FINAL = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND}


class _Webhook(NamedTuple):
    campaign: str
    url: str


class _Message(NamedTuple):
    words: str
    table_name: str


class _Outcome(NamedTuple):
    sentence: str
    may_retry: bool = False
    retry_after: float = 0


_lock = threading.Lock()
_unsent: dict[_Webhook, _Message | None] = {}  # while its thread runs: only the newest matters
_refused: set[str] = set()
outcomes: dict[str, str] = {}  # by address: how the last message fared, for the GM


def _call(table: Table) -> str:
    """Who is waited for, as a spectator would see it."""
    if table.state.fight is None:
        return ""
    seen = table.perception(PUBLIC)
    words = SCREENS[table.game.key].announcement(seen)
    return f"{table.name}, round {seen.round}: {words}"


def _news(change: Change) -> str:
    """What spectators were told of a side that is down or a roll that waits. An undo has none."""
    events = change.entry.seen_by(PUBLIC) if change.entry and not change.struck else ()
    ladder = change.after.game.ruleset.ladder
    news = (event for event in events if isinstance(event, SideDown | MustResist))
    return " ".join(f"{event.line(ladder)}." for event in news)


def notify(change: Change) -> None:
    before, after = change.before, change.after
    if after.webhook != before.webhook:
        _cancel(_Webhook(before.id, before.webhook))
        if after.webhook:
            _refused.discard(after.webhook)
            _queue(after, f"{after.name} will say here whose turn it is.")
    elif after.webhook and (words := _call(after)):
        if news := _news(change):
            _queue(after, f"{words.removesuffix('.')}. {news}")
        elif words != _call(before):
            _queue(after, words)


def _cancel(webhook: _Webhook) -> None:
    with _lock:
        if webhook in _unsent:
            _unsent[webhook] = None


def _queue(table: Table, words: str) -> None:
    webhook = _Webhook(table.id, table.webhook)
    with _lock:
        is_running = webhook in _unsent
        _unsent[webhook] = _Message(words, table.name)
    if not is_running:
        threading.Thread(target=_drain, args=(webhook,), daemon=True).start()


def _drain(webhook: _Webhook) -> None:
    pauses = iter(BACK_OFF)
    while message := _newest(webhook):
        outcome = _deliver(webhook, message)
        if outcome.may_retry and (pause := next(pauses, 0)):
            outcomes[webhook.url] = f"{outcome.sentence} The table is trying again."
            time.sleep(outcome.retry_after or pause)
            continue
        outcomes[webhook.url] = outcome.sentence
        pauses = iter(BACK_OFF)
        with _lock:
            if _unsent[webhook] is message:
                _unsent[webhook] = None


def _newest(webhook: _Webhook) -> _Message | None:
    """After None, the thread must end."""
    with _lock:
        if (message := _unsent[webhook]) and webhook.url not in _refused:
            return message
        del _unsent[webhook]
        return None


def _deliver(webhook: _Webhook, message: _Message) -> _Outcome:
    try:
        answer = discord.post(check_address(webhook.url), message.words)
        if answer.code == discord.NEEDS_A_THREAD:
            with closing(connection):
                answer = _post_in_forum(webhook, message)
    except ssl.SSLCertVerificationError as error:
        why = f"the host's certificate is not trusted ({error.verify_message})"
        return _Outcome(f"The last message was not sent: {why}.")
    except ValueError as error:
        return _Outcome(f"The last message was not sent: {error}")
    except (OSError, HTTPException) as error:
        return _Outcome(f"The last message was not sent: {error}.", may_retry=True)
    except (Error, NoSeat):
        return _Outcome("The forum's post could not be saved, so the next message opens another.")
    if answer.status in _FINAL:
        _refused.add(webhook.url)
    return _outcome_of(answer)


def _post_in_forum(webhook: _Webhook, message: _Message) -> discord.Answer:
    """A forum takes messages only in a post, so the table opens one and keeps to it."""
    if address := forum_posts.saved_address(*webhook):
        return discord.post(address, message.words)
    answer = discord.post(webhook.url, message.words, thread_name=message.table_name)
    if answer.arrived and answer.channel_id:
        outcomes[forum_posts.save(*webhook, answer.channel_id)] = _outcome_of(answer).sentence
    return answer


def _outcome_of(answer: discord.Answer) -> _Outcome:
    if answer.arrived:
        return _Outcome("The last message arrived.")
    sentence = f"The last message got a {answer.status}."
    if answer.code == discord.UNKNOWN_CHANNEL:
        return _Outcome(f"{sentence} Its thread is gone: take thread_id out of the address.")
    return _Outcome(sentence, outbound.is_worth_retrying(answer.status), answer.retry_after)
