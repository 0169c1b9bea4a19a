"""The public addresses of many teams, for lists too long to reverse a route on every row."""

from django.urls import reverse


class TeamLinks:
    def __init__(self, slug: str, route: str = "public:team") -> None:
        # The team's number is the last number in the address.
        self._before, _, self._after = reverse(route, args=[slug, 0]).rpartition("0")

    def of(self, team: int) -> str:
        return f"{self._before}{team}{self._after}"
