"""Plays tournaments through the API, and remembers what the server acknowledged."""

from random import Random
from threading import Event

TEAMS, ROUNDS = 12, 6


class Scorer:
    def __init__(self, seed):
        self._dice = Random(seed)
        self.slugs = []
        self.results = {}
        self.closed = set()
        self.closing = Event()

    def step(self, client):
        """Enter a round's results and close it, from wherever the tournament stands. Raises at the first failure."""
        tournament = self._running(client)
        at, rounds = f"/api/tournaments/{tournament['slug']}/rounds", tournament["rounds"]
        if not rounds:
            client.post(f"{at}/1/pair").raise_for_status()
        key = rounds[-1] if rounds else "1"
        for fight in client.get(f"{at}/{key}").raise_for_status().json()["fights"]:
            if fight["result"] is None:
                a, b, result = fight["a"], fight["b"], self._dice.choice(["a", "b", "draw"])
                client.put(f"{at}/{key}/fights/{a}-{b}", json={"result": result}).raise_for_status()
                self.results[tournament["slug"], key, a, b] = result
        self.closing.set()
        client.post(f"{at}/{key}/close").raise_for_status()
        self.closed.add((tournament["slug"], key))

    def _running(self, client):
        if self.slugs:
            tournament = client.get(f"/api/tournaments/{self.slugs[-1]}").raise_for_status().json()
            if not tournament["final"]:
                return tournament
        teams = [{"name": f"Team {number}"} for number in range(TEAMS)]
        body = {"name": "Cup", "rules": {"preset": "club", "rounds": ROUNDS}, "teams": teams}
        tournament = client.post("/api/tournaments", json=body).raise_for_status().json()
        self.slugs.append(tournament["slug"])
        return tournament

    def check(self, client, last=0):
        """All that was acknowledged is there, and every round is whole. `last` limits the tournaments read."""
        slugs = self.slugs[-last:]
        rounds = {(slug, each["round"]): each for slug in slugs for each in _whole_rounds(client, slug)}
        stored = {(*key, f["a"], f["b"]): f["result"] for key, each in rounds.items() for f in each["fights"]}
        assert {each for each in self.results.items() if each[0][0] in slugs} <= set(stored.items())
        assert all(rounds[key]["state"] == "closed" for key in self.closed if key[0] in slugs)


def _whole_rounds(client, slug):
    at = f"/api/tournaments/{slug}"
    tournament = client.get(at).raise_for_status().json()
    rounds = [client.get(f"{at}/rounds/{key}").raise_for_status().json() for key in tournament["rounds"]]
    for round_ in rounds:
        places = sorted(fight[side] for fight in round_["fights"] for side in "ab")
        assert places == list(range(1, TEAMS + 1))
        # Closing a round and pairing the next are one step.
        is_running = round_ is rounds[-1] and not tournament["final"]
        assert round_["state"] == ("open" if is_running else "closed")
        assert is_running or all(fight["result"] for fight in round_["fights"])
    return rounds
