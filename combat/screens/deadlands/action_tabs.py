"""A turn's options as tabs: what each is called, what it sends, and the form behind it."""

from math import dist
from urllib.parse import quote

from combat.rules.commands.fights import EndTurn
from combat.rules.deadlands.attacks.shooting import Shoot
from combat.rules.deadlands.attacks.striking import PLAINLY_APART, Strike
from combat.rules.deadlands.attacks.weapon_handling import Draw, Reload
from combat.rules.deadlands.health.medicine import Medicine
from combat.rules.deadlands.initiative.complex_actions import Act
from combat.rules.deadlands.moving import Move
from combat.rules.deadlands.perception.action_options import (
    AttackOption,
    DrawOption,
    HexOption,
    MedicineOption,
    OtherOption,
    ReloadOption,
    ShootOption,
    StrikeOption,
)
from combat.rules.deadlands.perception.advice import Choice
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.perception.turn import SeenTurn
from combat.rules.engine.advice import MoveCloser, OpenDoor, Wait
from combat.rules.memo import cached_property
from combat.rules.powers.offers import Offer
from combat.screens.deadlands import action_forms as forms
from combat.screens.dialog import OnDemand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.action_tabs import ActionTab, ActionTabs, DrawnPart
from combat.screens.shared.advice import advised_button, open_door
from combat.screens.shared.cover import CoverField
from combat.screens.shared.group_turn import group_tab
from combat.screens.shared.powers_in_play.tabs import with_powers
from combat.screens.shared.prompt import Target, Targets, first_target, foes_among, targets_for

_USUAL_FLURRY = 2
TabChoice = (
    AttackOption
    | DrawOption
    | ReloadOption
    | MedicineOption
    | OtherOption
    | MoveCloser
    | OpenDoor
    | Wait
)


def _key(choice: Choice) -> str:
    match choice:
        case ShootOption():
            return f"{choice.mode}-{quote(choice.weapon)}"
        case StrikeOption() | DrawOption() | ReloadOption():
            return f"{_KINDS[type(choice)]}-{quote(choice.weapon)}"
    return _KINDS[type(choice)]


_KINDS: dict[type, str] = {
    StrikeOption: "strike",
    DrawOption: "draw",
    ReloadOption: "reload",
    MedicineOption: "medicine",
    OtherOption: "other",
    MoveCloser: "closer",
    OpenDoor: "door",
    Wait: "wait",
}


class TabBuilder:
    """Makes the tabs of one turn for one seat, or a part of one tab."""

    def __init__(self, seen: Perception, turn: SeenTurn) -> None:
        self.seen, self.turn, self.one = seen, turn, seen.combatants[turn.who]
        self.turn_key = f"{turn.who}-{seen.round}{'-quick' * turn.follows_quick_draw}"
        advised = (turn.advice.choice,) if turn.advice else ()
        extra = (choice for choice in advised if choice not in turn.options)
        self.choices = {
            _key(choice): choice
            for choice in (*extra, *turn.options)
            if not isinstance(choice, HexOption)  # each hex has a tab, as a power has
        }

    def tabs(self) -> ActionTabs | None:
        if self.turn.advice is None:
            return None
        power = self._advised_power(self.turn.advice.choice)
        opened = None if power else self.turn.advice.choice
        tabs = []
        for key, choice in self.choices.items():
            place = self._place("action", choice)
            fields = DrawnPart(place.id, self.form(choice)) if choice == opened else place
            is_attack = isinstance(choice, AttackOption)
            tabs.append(ActionTab(key, *self._label_and_command(choice), fields, is_attack))
        key = _key(opened) if opened else ""
        shown = ActionTabs(self.turn_key, tuple(tabs), key, foes=foes_among(self._among))
        shown = with_powers(shown, self.seen, self.one, power)
        return shown.led_by(group_tab(self.seen, self.turn_key))

    def _advised_power(self, advised: Choice) -> Offer | None:
        power = self.seen.advised_power(self.one) if self.turn.lacks_attack else None
        if power is None and isinstance(advised, HexOption):
            return next(offer for offer in self.seen.offers(self.one) if offer.field == "hex")
        return power

    def form(self, choice: TabChoice) -> Partial:
        typed_dice = self.seen.options.typed_dice
        match choice:
            case ShootOption():
                return self._shoot_form(choice)
            case StrikeOption():
                buttons, adjustments = self._attack_buttons("Strike"), self._adjustments(choice)
                targets = self._targets("target", self._in_reach())
                return forms.StrikeForm(targets, typed_dice, buttons, adjustments)
            case DrawOption():
                label, _ = self._label_and_command(choice)
                is_wise = choice.weapon in self.turn.wise_quick_draws
                return forms.DrawForm(choice, label, is_wise, typed_dice)
            case ReloadOption():
                label = f"Reload the {choice.weapon}"
                return forms.ReloadForm(forms.ActButtons(label, self.seen.viewer.is_gm))
            case MedicineOption():
                return forms.MedicineForm(choice.patients, typed_dice, is_in_bar=True)
            case OtherOption():
                buttons = forms.ActButtons("Act", self.seen.viewer.is_gm)
                return forms.OtherForm(forms.TargetField(self._names), buttons)
            case MoveCloser() | OpenDoor() | Wait():
                return advised_button(self.turn.who, choice, Move)

    def spread(self, shot: ShootOption) -> forms.Spread:
        further = range(1, min(shot.most_shots, len(self._among)))
        return forms.Spread(
            tuple(
                forms.TargetField(self._names, f"targets[{n}]", f"Target {n + 1}") for n in further
            )
        )

    def _label_and_command(self, choice: TabChoice) -> tuple[str, Payload]:
        who = self.turn.who
        match choice:
            case ShootOption(weapon, mode):
                return self._shot_label(choice), command(Shoot, who=who, weapon=weapon, mode=mode)
            case StrikeOption(""):
                return "Fists", command(Strike, who=who)
            case StrikeOption(weapon):
                return weapon, command(Strike, who=who, weapon=weapon)
            case DrawOption(weapon, is_dropped):
                label = f"{'Pick up' if is_dropped else 'Draw'} {weapon}"
                return label, command(Draw, who=who, weapon=weapon)
            case ReloadOption(weapon):
                return f"Reload{self._which(weapon)}", command(Reload, who=who, weapon=weapon)
            case MedicineOption():
                return "Medicine", command(Medicine, who=who)
            case OtherOption():
                return "Other…", command(Act, who=who)
            case MoveCloser():
                return "Move closer", command(Move, who=who, to=choice.to)
            case OpenDoor():
                return "Open the door", open_door(who, choice)
            case Wait():
                return "Wait", command(EndTurn, who=who)

    def _shot_label(self, shot: ShootOption) -> str:
        """A creature's spit or breath goes by its own name."""
        weapons = self.one.sheet.weapons if self.one.sheet else ()
        if any(one.natural and one.name == shot.weapon for one in weapons):
            return shot.weapon if shot.mode == "aimed" else f"{shot.weapon} (snap)"
        return ("Aimed shot" if shot.mode == "aimed" else "Snap fire") + self._which(shot.weapon)

    def _which(self, gun: str) -> str:
        guns = sum(bool(weapon.shots) and weapon.state == "drawn" for weapon in self.one.weapons)
        return f" ({gun})" if guns > 1 else ""

    def _shoot_form(self, shot: ShootOption) -> forms.ShootForm:
        habit, is_snap = self.turn.habit, shot.mode == "snap"
        can_spread = min(shot.most_shots, len(self._among)) > 1
        targets = self._targets("targets[]")
        return forms.ShootForm(
            targets=targets,
            most_shots=shot.most_shots if is_snap else None,
            shots=min(habit.shots if habit.mode == "snap" else _USUAL_FLURRY, shot.most_shots),
            range=habit.range or "short",
            cover=next((one.cover for one in targets.among if one.id == targets.chosen), 0),
            cover_field=CoverField() if self.seen.is_cover_worked_out else None,
            may_call=self.turn.may_call_snap_shot or not is_snap,
            spread=self._place("spread", shot) if can_spread else None,
            takes_typed_dice=self.seen.options.typed_dice,
            buttons=self._attack_buttons("Fire"),
            adjustments=self._adjustments(shot),
        )

    def _attack_buttons(self, label: str) -> forms.ActButtons:
        return forms.ActButtons(label, ends_turn=True)

    def _adjustments(self, attack: AttackOption) -> OnDemand | None:
        return self._place("adjustments", attack) if self.seen.viewer.is_gm else None

    def _place(self, part: str, choice: Choice) -> OnDemand:
        key = _key(choice)
        return OnDemand(f"{part}-{self.turn_key}-{key}", part, (("who", self.one.id), ("tab", key)))

    def _targets(self, field: str, preferred: tuple[Target, ...] = ()) -> Targets:
        advice = self.turn.advice
        usual = (advice and advice.target) or self.turn.habit.target
        chosen = first_target(preferred, usual) or first_target(self._among, usual)
        return Targets(field, self._among, chosen, self.one.at is not None)

    def _in_reach(self) -> tuple[Target, ...]:
        here, places = self.one.at, ((t, self.seen.combatants[t.id].at) for t in self._among)
        return tuple(t for t, at in places if here and at and dist(here, at) <= PLAINLY_APART)

    @cached_property
    def _among(self) -> tuple[Target, ...]:
        seen = self.seen
        among = targets_for(seen, self.one)
        covers = ((one, seen.cover_of(seen.combatants[one.id])) for one in among)
        return tuple(one._replace(cover=cover) if cover else one for one, cover in covers)

    @property
    def _names(self) -> forms.Names:
        return tuple((target.id, target.name) for target in self._among)
