from django.db import models

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class Forecast(models.Model):
    """A campaign's latest forecast. It is here so that any process can show it or cancel it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    job = models.CharField(max_length=16, help_text="A new one takes the row from the old.")
    title = models.CharField(max_length=60)
    fights = models.IntegerField()
    seed = models.IntegerField()
    status = models.CharField(max_length=10)
    report = DocumentField(default=dict, help_text="Of the fights so far.")
    heard = models.DateTimeField(help_text="When its process last said that it was alive.")

    def __str__(self) -> str:
        return self.title
