"""The portraits of a campaign's characters."""

from django.db import models

from combat.models.campaign import Campaign


class Portrait(models.Model):
    """Any number of sheets may name one, by its slug."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    seat = models.CharField(max_length=16, blank=True, help_text="The player who uploaded it.")
    webp = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_portrait")]

    def __str__(self) -> str:
        return self.slug
