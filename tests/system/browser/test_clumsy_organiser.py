"""A tournament played with double taps, reloads, Back, bad wifi and a second device ends as it should."""

import os
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tests.made_up import closed, new_tournament, swiss
from tests.pages import stored
from tests.system.browser.bad_wifi import bad_wifi
from tests.system.browser.steps import PHONE, button, pause, settled, standings_order
from tournaments.engine.actions.attendance import set_absence
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.standings.table import rank_teams
from tournaments.models import Tournament
from tournaments.services import links

RESULTS = ("a", "b", "draw")
ROUNDS = 3
PATIENCE = 60_000


class Hands:
    def __init__(self, page, dice):
        self.page, self.dice = page, dice

    def tap(self, control):
        pause(self.page)
        control.dblclick(delay=self.dice.randrange(30)) if self.dice.random() < 0.5 else control.click()

    def choose(self, fight, result):
        self.tap(self.page.locator(f"#fight-{fight.a}-{fight.b} [name=result][value={result}]"))

    def fidget(self):
        luck = self.dice.random()
        if luck < 0.2:
            self.page.reload()
        elif luck < 0.4:
            self.page.get_by_role("link", name="More").first.click()
            expect(button(self.page, "Save")).to_be_visible()
            self.page.go_back()

    def insist(self):
        """Waits for the outbox, and replaces whatever the other device has entered meanwhile."""
        replace = self.page.get_by_role("button", name="Replace it with")
        done = self.page.locator("body:has(#outbox[hidden])")
        expect(done.or_(replace).first).to_be_visible(timeout=PATIENCE)
        while replace.count():
            self.tap(replace.first)
            expect(done.or_(replace).first).to_be_visible(timeout=PATIENCE)


def play(round_, manage, scorer, dice):
    meant = {}
    for fight in round_.fights:
        meant[fight.table] = right = dice.choice(RESULTS)
        wrong = dice.choice([result for result in RESULTS if result != right])
        hands, other = dice.sample([manage, scorer], 2)
        luck = dice.random()
        if luck < 0.3:
            hands.choose(fight, wrong)
        elif luck < 0.6:
            other.choose(fight, wrong)
            other.insist()
        hands.choose(fight, right)
        hands.fidget()
        if luck < 0.6:
            hands.insist()
    scorer.insist()
    return meant


@pytest.mark.parametrize("seed", range(int(os.environ.get("CLUMSY_TOURNAMENTS", 1))))
def test_a_clumsy_organiser_ends_with_the_right_standings(open_page, server, owner, seed):
    dice, points = Random(seed), Counter()
    expected = pair_round(new_tournament(9, "club", rounds=ROUNDS), swiss(1))
    with bad_wifi(server, seed) as wifi:
        page = open_page(f"{wifi.url}/new/", owner)
        manage = Hands(page, dice)
        page.get_by_label("Name", exact=True).fill("Spring Cup")
        page.get_by_label("Club chess").check()
        page.get_by_label("Names").fill("\n".join("ABCDEFGHI"))
        page.get_by_text("Rounds, points and tie-breaks").click()
        page.get_by_label("Rounds").fill(str(ROUNDS))
        manage.tap(button(page, "Create the tournament"))
        manage.tap(button(page, "Pair round 1"))
        expect(page.locator("h1")).to_have_text("Round 1")
        tournament = Tournament.objects.get()
        link = links.create_link(tournament, "owner", "scorer", "")
        scorer = Hands(open_page(wifi.url + link.get_absolute_url(), **PHONE), dice)

        for number in range(1, ROUNDS + 1):
            for hands in (manage, scorer):
                expect(hands.page.locator("h1")).to_have_text(f"Round {number}", timeout=PATIENCE)
            round_ = expected.rounds[-1]
            if number == 1:
                absent = round_.fights[0].a
                manage.tap(page.get_by_role("link", name="More").first)
                manage.tap(button(page.locator(f"#attendance-{absent}"), "Sit out for a draw’s points").last)
                expect(page.locator("h1")).to_have_text("Round 1")
                expected = set_absence(expected, absent, 2, "half")
            meant = play(round_, manage, scorer, dice)
            expected = closed(expected, lambda fight, meant=meant: meant[fight.table])
            for fight in round_.fights:
                points[fight.a] += {"a": 1, "draw": 0.5, "b": 0}[meant[fight.table]]
                points[fight.b] += {"a": 0, "draw": 0.5, "b": 1}[meant[fight.table]]
            for bye in round_.byes:
                points[bye.team] += 0.5 if bye.kind == "half" else 1
            manage.tap(button(page, "Close round"))
            if number == 2:
                expect(page.locator("h1")).to_have_text("Round 3", timeout=PATIENCE)
                undo_by_mistake_and_restore(manage)

        manage.tap(page.get_by_role("link", name="Final standings"))
        standings = rank_teams(expected).rows
        expect(standings_order(page)).to_have_text([row.record.team.name for row in standings])
        expect(page.locator(".standings .points")).to_have_text(
            [f"{points[row.record.team.id]:g}" for row in standings]
        )
        settled(scorer.page)
    assert stored(tournament).rounds == expected.rounds


def undo_by_mistake_and_restore(manage):
    page = manage.page
    manage.tap(page.get_by_role("link", name="Undo this round"))
    manage.tap(button(page, "Undo this round"))
    expect(page.locator("h1")).to_have_text("Round 2")
    page.go_back()
    manage.tap(page.get_by_role("link", name="History"))
    manage.tap(page.get_by_role("link", name="Restore"))
    manage.tap(button(page, "Restore"))
