"""The Marshal's forms for correcting a combatant's card and weapons."""

from typing import get_args

from combat.rules.deadlands.attacks.weapon_handling import SetWeapon
from combat.rules.deadlands.attacks.weapons import WeaponState
from combat.rules.deadlands.initiative.choose_card import SetCard
from combat.rules.deadlands.perception.seen import Seen, SeenWeapon
from combat.rules.deadlands.perception.table import Perception
from combat.rules.playing_cards import DECK, card_name
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class Corrections(Partial):
    template = "deadlands/corrections.html"
    deck = tuple((code, card_name(code)) for code in DECK)
    weapon_states = get_args(WeaponState)
    who: str
    is_card_shown: bool
    card: str | None
    weapons: tuple[SeenWeapon, ...]

    @property
    def set_card(self) -> Payload:
        return command(SetCard, who=self.who)

    def set_weapon(self, name: str) -> Payload:
        return command(SetWeapon, who=self.who, weapon=name)


def corrections(seen: Perception, one: Seen) -> Corrections | None:
    is_card_shown = one.id in seen.face_up
    if not (seen.viewer.is_gm and (is_card_shown or one.weapons)):
        return None
    return Corrections(one.id, is_card_shown, seen.face_up.get(one.id), one.weapons)
