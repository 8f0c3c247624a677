"""The journal's pages, with their pictures and earlier texts."""

from django.db import models

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class Page(models.Model):
    """`readers` and `shown_to` hold `*` for everyone, or seats with a space round each."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    title = models.CharField(max_length=100)
    folder = models.CharField(max_length=60, blank=True)
    writer = models.CharField(max_length=16, blank=True, help_text="None for the party's page.")
    readers = models.TextField(blank=True)
    is_writable = models.BooleanField(default=False, help_text="Its readers may write in it.")
    is_deleted = models.BooleanField(default=False)
    version = models.BigIntegerField(default=0, help_text="The table's, when it last changed.")
    shown_at = models.BigIntegerField(default=0, help_text="Likewise, while it is on show.")
    shown_to = models.TextField(blank=True)
    saves = DocumentField(default=dict, help_text="The key of each seat's latest autosave.")
    # Last, so that SQLite reads the rest of a row without passing through them.
    text = models.TextField(blank=True)
    search = models.TextField(blank=True, help_text="Its words, without case, accents or links.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_page")]
        indexes = [models.Index(fields=["campaign", "shown_at"], name="on_show")]

    def __str__(self) -> str:
        return self.slug


class PagePicture(models.Model):
    """Apart from the campaign's other pictures, all of which a GM may see."""

    page = models.ForeignKey(Page, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    webp = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "slug"], name="one_page_picture")]

    def __str__(self) -> str:
        return self.slug


class Erasure(models.Model):
    """A page's text just before words were erased from it."""

    page = models.ForeignKey(Page, models.CASCADE)
    at = models.DateTimeField(auto_now_add=True)
    seat = models.CharField(max_length=16, help_text="Who erased them.")
    words = models.IntegerField(help_text="How many.")
    readers = models.TextField(blank=True, help_text="The page's, at the time.")
    text = models.TextField()

    def __str__(self) -> str:
        return f"{self.words} words"
