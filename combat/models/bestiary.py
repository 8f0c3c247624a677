"""The sheets that a campaign keeps beside its cast."""

from django.db import models

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class Beast(models.Model):
    """A sheet in the campaign's bestiary."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    name = models.CharField(max_length=60)
    sheet = DocumentField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_beast")]

    def __str__(self) -> str:
        return self.name
