from django.db import models
from django.utils import timezone

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class Event(models.Model):
    """One command's entry in the log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    version = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    seat = models.CharField(max_length=16, blank=True)
    key = models.CharField(max_length=100, blank=True)
    do = models.CharField(max_length=40)
    told = DocumentField()
    reversal = DocumentField(default=dict, help_text="What undo puts back.")
    undoable = models.BooleanField(default=False, help_text="A game event that still stands.")
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "version"], name="one_event"),
            models.UniqueConstraint(
                fields=["campaign", "seat", "key"], condition=~models.Q(key=""), name="one_key"
            ),
        ]
        indexes = [
            models.Index(
                fields=["campaign", "version"],
                condition=models.Q(do__in=["open_session", "close_session"]),
                name="sessions",
            ),
            models.Index(
                fields=["campaign", "version"], condition=models.Q(undoable=True), name="undoable"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.version}: {self.do}"
