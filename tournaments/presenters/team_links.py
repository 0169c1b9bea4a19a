"""The public addresses of many teams, for lists too long to reverse a route on every row."""

from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse


class TeamLinks(NamedTuple):
    before_number: str
    after_number: str

    def of(self, team: int) -> str:
        return f"{self.before_number}{team}{self.after_number}"


@lru_cache(maxsize=1024)
def team_links(slug: str, route: str = "public:team") -> TeamLinks:
    # The team's number is the last number in the address.
    before, _, after = reverse(route, args=[slug, 0]).rpartition("0")
    return TeamLinks(before_number=before, after_number=after)
