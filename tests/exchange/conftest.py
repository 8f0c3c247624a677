import json
from dataclasses import dataclass

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from combat.live.credentials import cookie_name
from combat.rules.chance import Luck

CAMPAIGNS = "/api/v1/campaigns"


@dataclass
class Sitter:
    """One seat, reached through Django's test client: by the API, or by its pages."""

    id: str
    seat: str
    token: str
    invite: str = ""

    def __post_init__(self):
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})
        self.client.cookies[cookie_name(self.id)] = self.token

    @classmethod
    def of(cls, response):
        assert response.status_code == 200, response.text
        answer = response.json()
        return cls(answer["id"], answer["seat"], answer["token"], answer.get("invite", ""))

    def api(self, path=""):
        return self.client.get(f"{CAMPAIGNS}/{self.id}{path}")

    def send(self, command):
        return self.client.post(f"{CAMPAIGNS}/{self.id}/commands", command, "application/json")

    def do(self, do, /, **arguments):
        response = self.send({"do": do, **arguments})
        assert response.status_code == 200, response.text

    def add(self, name, side="heroes", **marks):
        self.do("add", sheet={"id": name.lower(), "name": name, "side": side}, **marks)

    def view(self):
        return self.api().json()

    def export(self):
        return self.api("/export").json()

    def join(self, name):
        body = {"invite": self.invite, "name": name}
        return Sitter.of(Client().post("/api/v1/join", body, "application/json"))

    def get(self, path, **query):
        return self.client.get(f"/t/{self.id}/{path}", query)

    def post(self, path, file=None, **form):
        form |= {} if file is None else {"file": SimpleUploadedFile("upload", file)}
        return self.client.post(f"/t/{self.id}/{path}", form, headers={"HX-Request": "true"})


@pytest.fixture
def open_campaign(db, monkeypatch):
    monkeypatch.setattr(
        "combat.table.commands.submission._LUCK", Luck(1)
    )  # the same deal in every run

    def open_campaign(rules="deadlands", name="Coffin Creek"):
        body = {"name": name, "rules": rules}
        return Sitter.of(Client().post(CAMPAIGNS, body, "application/json"))

    return open_campaign


@pytest.fixture
def gm(open_campaign):
    return open_campaign()


@pytest.fixture
def send_file(db):
    def send_file(file, **options):
        body = file if isinstance(file, bytes) else json.dumps(file).encode()
        return Client().post(f"{CAMPAIGNS}/import", body, "application/json", **options)

    return send_file


@pytest.fixture
def imported(send_file):
    return lambda file: Sitter.of(send_file(file))
