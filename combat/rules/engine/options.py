"""The options that every game's campaigns have."""

from pydantic import Field

from combat.rules.engine.fields import Input


class Options(Input):
    """A game adds its own. The settings page is drawn from the titles and descriptions."""

    show_odds: bool = Field(
        default=True, title="Show the odds", description="The exact chance, before every roll."
    )
    typed_dice: bool = Field(
        default=False,
        title="Allow real dice",
        description="Anyone may type in what they rolled. The log marks it as typed.",
    )
    own_resistance: bool = Field(
        default=False,
        title="Players roll their own resistance",
        description="A power or a condition waits for them, to boost the roll or use real dice.",
    )
    approve_edits: bool = Field(
        default=False,
        title="Approve players' edits",
        description="A player's change to a sheet waits for your word. Notes and faces never do.",
    )


def option_title(name: str) -> str:
    """What the settings page calls an option, in whichever game has it."""
    kinds = [Options]
    for kind in kinds:
        if name in kind.model_fields:
            return kind.model_fields[name].title or name
        kinds += kind.__subclasses__()
    return name
