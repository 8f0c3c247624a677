"""What a campaign keeps beside its game state."""

from django.db import models

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class Picture(models.Model):
    """In the database, so that one backup holds it and every process can serve it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    width = models.IntegerField()
    height = models.IntegerField()
    webp = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_picture")]

    def __str__(self) -> str:
        return self.slug


class Beast(models.Model):
    """A sheet in the campaign's bestiary."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    name = models.CharField(max_length=60)
    sheet = DocumentField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_beast")]

    def __str__(self) -> str:
        return self.name
