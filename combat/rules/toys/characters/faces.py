"""The faces of toys, and of what lurks under the furniture."""

from combat.rules.engine.faces import FaceSet

FACES = FaceSet(
    key="toys",
    kinds={
        "bear": "teddy ted panda",
        "doll": "dolly ragdoll princess ballerina puppet",
        "robot": "bot droid",
        "soldier": "captain sergeant sarge general major corporal nutcracker",
        "car": "truck racer lorry taxi",
        "dinosaur": "dino rex dragon lizard",
        "rabbit": "bunny hare",
        "dog": "puppy pup hound",
        "duck": "ducky duckling",
        "blob": "clay putty slime dough",
        "fluff": "dust lint bunnies",
        "moth": "fly bug",
        "spider": "",
        "pincushion": "cushion",
        "battery": "batteries",
        "candle": "",
        "sponge": "",
        "cat": "kitten kitty tomcat",
        "vacuum": "",
    },
    usual=("bear", "robot", "rabbit", "dinosaur", "doll", "dog", "soldier"),
    ready_made_in="combat.rules.toys",
)
