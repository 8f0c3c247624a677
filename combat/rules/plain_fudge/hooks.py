"""How plain Fudge answers the shared commands' calls."""

from collections.abc import Sequence
from dataclasses import replace

from combat.rules.engine import hooks
from combat.rules.engine.sheet import renamed
from combat.rules.engine.sheet_merge import Renames
from combat.rules.plain_fudge.healing import rest
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, FreshWound, Play
from combat.rules.powers.hooks import Blow


class WoundRules(hooks.WoundRules[Combatant, Fight, CampaignState]):
    def after_wounds(self, play: Play, before: Combatant) -> None:
        if (one := play.combatants[before.id]).fresh_wound:
            play.put(replace(one, fresh_wound=None))

    def after_blows(self, play: Play, who: str, blows: Sequence[Blow]) -> None:
        """Of several wounds at once, a Fudge point lowers the worst."""
        one, track = play.combatants[who], play.game.ruleset.track
        wounds = [(dealt, landed) for dealt, landed in blows if dealt and landed]
        if wounds and (one.is_hero or one.sheet.fudge_points):
            dealt, landed = max(wounds, key=lambda wound: track.rank(wound[1]))
            fresh = FreshWound(dealt=dealt, landed=landed, at=play.setting.clock)
            play.put(replace(one, fresh_wound=fresh))


class Upkeep(hooks.Upkeep[Combatant, Fight, CampaignState]):
    def follow_renames(self, play: Play, before: Combatant, renames: Renames) -> None:
        one = play.combatants[before.id]
        play.put(replace(one, last_weapon=renamed(one.last_weapon, renames.get("weapons", {}))))

    def after_session_change(self, play: Play) -> None:
        """No wound is still fresh on another evening, though the clock has stood still."""
        for one in [one for one in play.combatants.values() if one.fresh_wound]:
            play.put(replace(one, fresh_wound=None))

    def pass_time(self, play: Play, seconds: int) -> None:
        super().pass_time(play, seconds)
        if play.fight is None:
            rest(play)
