"""The table's page as two screens: what a whole audience shares, and what is one seat's own."""

from combat.screens.fragment import Screen, region, screen_of
from combat.screens.games import SCREENS
from combat.screens.journal.handout import on_show
from combat.screens.shared import (
    approvals,
    asks,
    between_fights,
    cast,
    header,
    marks,
    notices,
    own_panel,
    resistance,
    scene,
)
from combat.screens.shared.last_time import last_session
from combat.screens.shared.powers_in_play.judging import judge_prompt
from combat.screens.shared.recent_rolls import recent_rolls
from combat.screens.shared.standing_up import stand_up_offers
from combat.screens.shared.tableau import tableau
from combat.screens.shared.tracks.board import board
from combat.screens.shared.tracks.chase_round import chase_round
from combat.screens.shared.turn_order import TurnOrder
from combat.table.seen_table import AnySeenTable


def shared_screen(table: AnySeenTable) -> Screen:
    """Alike for all the GMs, or for all the players and spectators."""
    seen = table.perception
    game = SCREENS[seen.game.key]
    return screen_of(
        (
            header.status(table),
            header.company(table),
            region("pinned", header.pinned_note(table)),
            TurnOrder("felt", tuple(game.turn_order(seen))),
            cast.cast_list(seen, game.cast),
            tableau(seen),
            board(seen),
            last_session(seen),
            *scene.shared_fragments(seen),
        )
    )


def own_screen(table: AnySeenTable) -> Screen:
    seen = table.perception
    game = SCREENS[seen.game.key]
    fragments = [
        marks.marks(table),
        header.listeners(table),
        on_show(table),
        region("preparing"),  # the scene builder fills it
        region("welcome", own_panel.waiting_elsewhere(seen) or notices.needs_character(seen)),
        region("asks", judge_prompt(seen), *asks.asked_rolls(seen), approvals.approvals(seen)),
        region("now", *resistance.without_turn_that_waits(seen, game.prompt(seen))),
        region("running", *stand_up_offers(seen), chase_round(seen)),
        region("between", between_fights.between_fights(table, game.menus), recent_rolls(seen)),
        region("own", *own_panel.own_panels(seen, game.cast)),
        *scene.own_fragments(seen),
    ]
    if table.you.is_gm:
        fragments += [header.undo_button(table), notices.rejoin_requests(table.rejoin_requests)]
    return screen_of(fragments)
