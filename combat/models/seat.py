from django.db import models

from combat.models.campaign import Campaign


class Seat(models.Model):
    """Its token is derived from the secret key and `counter`, and is stored nowhere."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=16)
    name = models.CharField(max_length=60)
    role = models.CharField(max_length=10)
    counter = models.IntegerField(default=0)
    seen_version = models.BigIntegerField(default=0, help_text="Where it last left the table.")
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_seat")]

    def __str__(self) -> str:
        return self.name


class Knock(models.Model):
    """Someone without their cookie, asking the GM for their old seat."""

    seat = models.ForeignKey(Seat, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True, help_text="Of the browser's secret.")
    code = models.SmallIntegerField(help_text="Shown to both sides, to tell two askers apart.")
    admitted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Knock {self.code}"
