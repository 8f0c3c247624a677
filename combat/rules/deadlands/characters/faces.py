"""The faces of the frontier."""

from combat.rules.engine.faces import FaceSet

FACES = FaceSet(
    key="deadlands",
    kinds={
        "drifter": "",
        "man": "mr mister barkeep bartender banker miner prospector blacksmith uncle grandpa",
        "woman": "miss mrs ms madam lady widow girl sister aunt granny señora schoolmarm",
        "outlaw": "bandit bandido robber rustler raider desperado thug gunman gunmen sniper",
        "sheriff": "marshal deputy deputies lawman ranger",
        "preacher": "parson reverend padre priest pastor deacon",
        "undead": "dead zombie corpse skeleton ghoul revenant",
        "ghost": "spirit spectre specter phantom wraith banshee",
        "horror": "thing demon devil monster tumbleweed",
        "horse": "pony mule mare stallion mustang",
        "wolf": "wolves coyote dog hound werewolf",
        "bear": "grizzly",
        "snake": "rattler rattlesnake serpent viper",
        "bull": "steer cow cattle longhorn buffalo ox",
        "buzzard": "vulture crow raven bird",
    },
    usual=("drifter",),
    ready_made_in="combat.rules.deadlands",
)
