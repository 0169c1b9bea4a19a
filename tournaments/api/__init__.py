"""The JSON API."""

from tournaments.api.routes import api

__all__ = ["api"]
