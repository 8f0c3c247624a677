"""A campaign's pictures."""

from django.db import models

from combat.models.campaign import Campaign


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


class Thumbnail(models.Model):
    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True)
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"Thumbnail {self.picture_id}"
