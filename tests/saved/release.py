"""One game's campaign in a release's folder, and its seats at a server of today."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from combat.rules.scenario import differences
from tests.support.client import Api, Seat
from tests.support.party import Tab, token_in


@dataclass
class Saved:
    folder: Path
    rules: str
    api: Api

    def __post_init__(self):
        self.seen = self.read("seen.json")[self.rules]

    def read(self, name):
        return json.loads((self.folder / name).read_text("utf-8"))

    def old_seats(self):
        return {
            name: Seat(self.api, self.seen["id"], seat["token"], seat["id"])
            for name, seat in self.seen["seats"].items()
        }

    def imported_seats(self):
        gm = self.api.import_campaign(self.read(f"{self.rules}-campaign.json"))
        return {
            name: replace(seat, campaign=gm.campaign, token=token_in(Tab.of(gm).link_to(seat.id)))
            for name, seat in self.old_seats().items()
        }


def assert_holds(found, expected):
    """Later releases may add fields."""
    unlike = list(differences(expected, found))
    assert not unlike, "\n".join(unlike)


def _with_walls_sorted(view):
    """Their order is not promised."""
    if not (scene := view.get("scene")):
        return view
    return view | {
        "scene": scene | {"walls": sorted(scene["walls"], key=lambda one: one["from"] + one["to"])}
    }


def assert_shows(seat, expected):
    view = seat.view()
    assert_holds(_with_walls_sorted(view), _with_walls_sorted(expected))
    assert list(view["combatants"]) == list(expected["combatants"])
