from django.db import models


class Receipt(models.Model):
    """Shows that a request has been carried out, and holds its answer for when it comes again."""

    key = models.CharField(max_length=64, primary_key=True)
    sender = models.CharField(max_length=64, db_index=True)  # the page that it came from
    created_at = models.DateTimeField(db_index=True)
    answer = models.JSONField(null=True)  # None until the first request has finished

    def __str__(self) -> str:
        return self.key
