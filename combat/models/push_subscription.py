from django.db import models

from combat.models.seat import Seat


class PushSubscription(models.Model):
    """One browser that asked to be told when its seat is wanted."""

    seat = models.ForeignKey(Seat, models.CASCADE)
    endpoint = models.TextField(help_text="The browser's address at its push service.")
    p256dh = models.CharField(max_length=88, help_text="The browser's public key.")
    auth = models.CharField(max_length=24, help_text="The secret that it shares with us.")

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"
