from django.db import models

from combat.models.document import DocumentField


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    name = models.CharField(max_length=60)
    rules = models.CharField(max_length=30)
    # Every change raises it, with a conditional update: that is what keeps commands in one line.
    version = models.BigIntegerField(default=0)
    turn_version = models.BigIntegerField(default=0, help_text="When the present turn began.")
    invite_counter = models.IntegerField(default=0)
    setting = DocumentField()
    shown_scene = models.CharField(max_length=40, blank=True)
    note = models.TextField(blank=True, help_text="Pinned for all to see.")
    note_picture = models.CharField(max_length=40, blank=True)
    webhook = models.CharField(max_length=500, blank=True)
    autopilot = DocumentField(default=dict, help_text="The GM's orders to it, if any.")
    trial_seat = models.CharField(max_length=16, blank=True, help_text="The visitor's, in a trial.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Combatant(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    scene = models.CharField(
        max_length=40, blank=True, help_text="Where it waits, unless it is present."
    )
    data = DocumentField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_combatant")]
        indexes = [models.Index(fields=["campaign", "scene"], name="scene_cast")]

    def __str__(self) -> str:
        return self.slug


class Fight(models.Model):
    """There is a row only while a fight is on."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    data = DocumentField()

    def __str__(self) -> str:
        return f"The fight in {self.campaign_id}"
