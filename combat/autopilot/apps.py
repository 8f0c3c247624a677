"""Every place where the autopilot joins the table, but for its routes."""

from django.apps import AppConfig


class AutopilotConfig(AppConfig):
    name = "combat.autopilot"

    def ready(self) -> None:
        from combat.autopilot import autopilot_controls, commands, orders
        from combat.autopilot.pacing import Pacer
        from combat.autopilot.strategies.games import has_strategy
        from combat.autopilot.trial import cookies, panels, views, visitor
        from combat.live import broadcast, observers, pages
        from combat.screens.shared.extra_dialogs import EXTRA_GM_DIALOGS
        from combat.table.commands import parsing, submission
        from combat.table.storage import store
        from combat.web import access, front_page

        store.extra_readers.extend((orders.read, visitor.read))
        for kind in (commands.PlayTurn, commands.SetAutopilot):
            parsing.ADDED_COMMANDS[kind.do] = kind
        submission.listeners.append(orders.follow)
        observers.OBSERVERS.append(Pacer(broadcast.publish))
        pages.extensions.extend((autopilot_controls.add_to_screen, panels.add_to_screen))
        EXTRA_GM_DIALOGS.update(autopilot=has_strategy, forecast=has_strategy)
        front_page.extensions.append(views.tiles)
        access.cookie_lifetimes.append(cookies.lifetime)
