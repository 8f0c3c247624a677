"""The powers that a campaign keeps, to give to its characters."""

from django.db import models

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class LibraryPower(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    name = models.CharField(max_length=60)
    power = DocumentField()
    is_shared = models.BooleanField(default=False, help_text="Players can see it and take it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_power")]

    def __str__(self) -> str:
        return self.name
