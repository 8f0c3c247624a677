"""Opens a table and plays both sides of a gunfight: python bot.py http://127.0.0.1:8000"""
# ruff: noqa: A001, ANN001, ANN003, ANN201, S310, T201

import json
import sys
from urllib.request import Request, urlopen


def call(path, body=None, token=""):
    data, headers = body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"}
    return json.load(urlopen(Request(f"{sys.argv[1]}/api/v1/{path}", data, headers)))


def table(path="", body=None):
    return call(f"campaigns/{gm['id']}{path}", body, gm["token"])


def do(name, **arguments):
    table("/commands", {"do": name, **arguments})


gm = call("campaigns", {"name": "High noon", "rules": "deadlands"})
armed = {"skills": {"Shootin'": "Superb"}, "weapons": [{"name": "Revolver", "state": "drawn"}]}
do("add", sheet={"id": "doc", "name": "Doc", **armed})
do("add", sheet={"id": "bart", "name": "Bart", "side": "foes", **armed})
do("start")

while True:
    view = table()
    who, cast = view["current"], view["combatants"]
    up = [id for id in cast if cast[id]["status"] == "up"]
    if len(up) < 2:
        break
    if view["phase"] == "deal":
        do("deal")
    elif view["phase"] == "choose":
        do("keep", who="doc")
    elif cast[who]["weapons"]["Revolver"]["loaded"]:
        other = [id for id in up if id != who]
        do("shoot", who=who, weapon="Revolver", mode="aimed", range="short", targets=other)
        do("end_turn", who=who)
    else:
        do("reload", who=who, weapon="Revolver")
        do("end_turn", who=who)

for entry in table("/log")["entries"]:
    print(*(line["text"] for line in entry["lines"]), sep="\n")
print(cast[up[0]]["name"], "is the last one standing.")
