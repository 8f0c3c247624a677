"""Which session "Last time…" would tell. The page knows whether it has been offered here."""

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.story import Recap


class LastSession(Fragment):
    template = "table/last_session.html"
    number: int  # 0 until one has closed
    is_next_open: bool = False
    is_fighting: bool = False


class LastTimeOffer(Partial):
    """Nobody can tap a TV, so it gets the story itself."""

    template = "table/last_time_offer.html"
    address: str
    story: Recap | None


def last_session(seen: AnyPerception) -> LastSession:
    if not (number := seen.sessions_closed):
        return LastSession("last-session", 0)
    return LastSession("last-session", number, seen.session is not None, seen.round > 0)
