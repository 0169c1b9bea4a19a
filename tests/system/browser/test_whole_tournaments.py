import json

from django.contrib.auth.hashers import make_password
from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.made_up import CASES, closed, new_tournament, played, with_rounds
from tests.pages import revision, stored
from tests.system.browser.steps import (
    PHONE,
    button,
    close_round,
    create,
    pause,
    press_for_all,
    row,
    standings_order,
    win,
)
from tournaments.engine.actions.entries import edit_team
from tournaments.engine.tournament import Bout
from tournaments.models import Tournament


def test_the_eight_team_example_from_sign_in_to_the_final_standings(open_page, owner):
    case = json.loads((CASES / "eight-teams-final-buchholz.json").read_text())
    owner.password = make_password(PASSWORD, hasher="pbkdf2_sha256")
    owner.save()
    page = open_page("/new/")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    create(page, [team["name"] for team in case["teams"]])
    button(page, "Pair round 1").click()
    phone = open_page(Tournament.objects.get().get_absolute_url(), **PHONE)

    for round_, following in zip(case["rounds"], ("Round 2 of 3", "Round 3 of 3", "Finished"), strict=True):
        expect(button(page, "Close round")).to_be_disabled()
        for done, fight in enumerate(round_["fights"]):
            expect(page.locator("#missing")).to_contain_text(f"{4 - done} result")
            result_row = row(page, f"Team {fight['a']}")
            for side, made in zip("ab", fight["score"], strict=True):
                result_row.get_by_label(f"Score: Team {fight[side]}").fill(str(made))
            page.keyboard.press("Enter")
        close_round(page, following)

    page.get_by_role("link", name="Final standings").click()
    for screen in (page, phone):
        expect(standings_order(screen)).to_have_text(
            [f"Team {line['team']}" for line in case["expect"]["standings"]]
        )
        expect(screen.locator(".podium .place-1")).to_contain_text("Team 4")


def test_a_tournament_by_keyboard_that_ends_in_a_daihyosen(open_page, owner):
    page = open_page("/", owner)
    create(page, ["North", "South", "East", "West"], rounds=1)
    button(page, "Pair round 1").click()
    expect(page.locator(".result-row").first).to_be_focused()
    press_for_all(page)
    close_round(page, "Daihyōsen")
    expect(button(page, "Draw")).to_have_count(0)
    press_for_all(page, "2")
    close_round(page, "Finished")
    page.get_by_role("link", name="Final standings").click()
    expect(standings_order(page)).to_have_text(["East", "North", "West", "South"])
    expect(page.locator("#row-3")).to_contain_text("Daihyōsen")


def test_three_a_side_kendo_from_the_score_sheet_to_a_daihyosen(open_page, store, owner):
    state = with_rounds(new_tournament(2, rounds=1, team_size=3, areas=1), "A-B")
    state = edit_team(
        edit_team(state, 1, members=("Aki", "Abe", "Ama", "Ari")), 2, members=("Bo", "Bea", "Ben")
    )
    tournament = store(state)
    page = open_page(tournament.manage_url, owner, viewport={"width": 1024, "height": 768})
    board = open_page(f"{tournament.get_absolute_url()}scoreboard/")

    def tap(*calls):
        for call in calls:
            seen = page.locator("#calls [name=seen]")
            before = seen.input_value()
            pause(page)
            page.locator(f"#{call}").click()
            expect(seen).not_to_have_value(before)
            expect(page.locator("#live")).to_have_attribute("data-revision", revision(tournament))

    page.get_by_role("link", name="Sheet").click()
    page.wait_for_load_state()
    page.get_by_text("Line-up", exact=True).click()
    page.get_by_label("Taishō, A").select_option("Ari")
    button(page, "Save the line-up").click()
    page.locator("[data-clock=toggle]").click()
    expect(page.locator("[data-clock=toggle]")).not_to_have_text("4:00")
    tap("b-tsuki", "undo", "a-men", "b-hansoku")
    expect(board.locator(".marks abbr")).to_have_text(["M", "▲"])
    tap("b-hansoku")
    expect(page.locator(".current-bout")).to_have_text("Chūken")
    expect(page.locator("[data-clock=toggle]")).to_have_text("4:00")
    tap("b-fusensho", "a-kote", "b-do", "time")
    expect(page.locator(".fight-result")).to_have_text("draw, 1(3)–1(3)")

    page.get_by_role("link", name="Back to the round").click()
    close_round(page, "Daihyōsen")
    page.get_by_role("link", name="Sheet").click()
    page.wait_for_load_state()
    page.get_by_label("Daihyōsen, A").select_option("Aki")
    page.get_by_label("Daihyōsen, B").select_option("Bea")
    button(page, "Save the line-up").click()
    tap("b-kote")
    page.get_by_role("link", name="Back to the round").click()
    close_round(page, "Finished")
    assert stored(tournament).playoffs[0].fights[0].bouts == (Bout("Aki", "Bea", ("b:kote",), 1, 2),)
    page.goto(f"{tournament.get_absolute_url()}individuals/")
    expect(standings_order(page)).to_have_text(["Aki", "Bea", "Ari", "Ben", "Bo", "Abe"])


def test_a_card_tournament_through_a_top_eight(open_page, owner):
    page = open_page("/", owner)
    create(page, [f"Mage {letter}" for letter in "ABCDEFGH"], "Card games", rounds=2, top_cut=8)
    button(page, "Pair round 1").click()
    for result_row, result in zip(
        page.locator(".result-row").all(), ("2–1", "1–1", "ID", "0–2"), strict=True
    ):
        button(result_row, result).click()
    close_round(page, "Round 2 of 2")
    tournament = Tournament.objects.get()
    outcomes = [
        (fight.result, fight.score, fight.drawn_games) for fight in stored(tournament).rounds[0].fights
    ]
    assert outcomes == [("a", (2, 1), 0), ("draw", (1, 1), 0), ("draw", (0, 0), 3), ("b", (0, 2), 0)]
    bracket = open_page(f"{tournament.get_absolute_url()}bracket/")
    for following in ("Quarter-finals", "Semi-finals", "Final"):
        press_for_all(page, "2")
        close_round(page, following)
    champion = page.locator(".result-row .team.b bdi").inner_text()
    win(page, champion)
    close_round(page, "Finished")
    expect(bracket.locator(".bracket .won bdi").last).to_have_text(champion)
    expect(bracket.locator(".bracket .won")).to_have_count(7)
    bracket.get_by_role("link", name="Standings").click()
    expect(standings_order(bracket).first).to_have_text(champion)


def test_a_messy_fifteen_team_tournament_on_two_screens(open_page, owner):
    manage = open_page("/", owner)
    create(manage, [f"Dojo {letter}" for letter in "ABCDEFGHIJKLMNO"], rounds=2)
    manage.get_by_role("link", name="Check-in").click()
    for letter in "ABCDEFGHIJKLM":
        button(manage, f"Dojo {letter}").click()
    expect(manage.locator("#count")).to_have_text("13 of 15 checked in")
    manage.get_by_role("link", name="Share").click()
    button(manage, "Make a scorer link").click()
    scorer = open_page(manage.locator("#scorers code").inner_text(), **PHONE)
    expect(scorer.get_by_role("heading")).to_have_text("No round is running")
    manage.get_by_role("link", name="Teams").click()
    button(manage, "Pair round 1").click()
    button(manage, "Pair without them").click()

    # The scorer's result arrives without disturbing a score that is being typed.
    row(manage, "Dojo C").locator("[name=score_a]").fill("4")
    win(scorer, "Dojo A")
    expect(row(manage, "Dojo A")).to_contain_class("done")
    expect(row(manage, "Dojo C").locator("[name=score_a]")).to_be_focused()
    # Both report the same fight differently, and the second has to confirm.
    win(scorer, "Dojo D")
    row(manage, "Dojo C").locator("[name=score_b]").fill("1")
    manage.keyboard.press("Enter")
    button(manage, "Replace it with: Dojo C won (4–1)").click()
    expect(row(scorer, "Dojo C").locator("[name=score_a]")).to_have_value("4")
    # The wifi drops in the middle of a save.
    scorer.route("**/result/", lambda route: route.abort())
    row(scorer, "Dojo E").locator(".team.b").click()
    expect(scorer.locator("#outbox")).to_contain_text("No connection")
    scorer.unroute("**/result/")
    expect(row(manage, "Dojo E").locator(".team.b")).to_have_attribute("aria-pressed", "true")
    # A no-show forfeits and is withdrawn; a latecomer takes on the bye holder.
    row(manage, "Dojo G").get_by_role("link", name="More").click()
    manage.get_by_label("Dojo G won by forfeit").check()
    button(manage, "Save").click()
    button(manage, "Withdraw Dojo H").click()
    manage.get_by_role("link", name="Teams").click()
    manage.get_by_label("Names").fill("Dojo Z")
    button(manage, "Add").click()
    button(manage, "Pair with Dojo M, who gives up the bye").click()
    for name in ("Dojo Z", "Dojo I", "Dojo K"):
        win(scorer, name)
    close_round(manage, "Round 2 of 2")
    expect(scorer.get_by_role("heading", level=1)).to_have_text("Round 2")
    # Round 1 had a wrong result; round 2 is undone by mistake, and restored.
    manage.get_by_role("link", name="Round 1", exact=True).click()
    manage.locator("#fight-1-2").get_by_role("link", name="Correct").click()
    manage.get_by_label("Dojo B won", exact=True).check()
    button(manage, "Show what changes").click()
    button(manage, "Correct the result").click()
    manage.get_by_role("link", name="Go to the current round").click()
    manage.get_by_role("link", name="Undo this round").click()
    button(manage, "Undo this round").click()
    manage.get_by_role("link", name="History").click()
    manage.get_by_role("link", name="Restore").click()
    button(manage, "Restore").click()
    expect(manage.get_by_role("heading", level=1)).to_have_text("Round 2")

    state = stored(Tournament.objects.get())
    assert [state.team[fight.winner].name[-1] for fight in state.rounds[0].fights] == list("BCFGIKZ")
    assert sorted(state.team[team].name[-1] for team in state.rounds[1].teams) == list("ABCDEFGIJKLMZ")


def test_editing_a_round_shows_the_checkers_findings_as_you_go(open_page, store, owner):
    tournament = store(closed(with_rounds(new_tournament(4), "A>B C>D")))
    page = open_page(f"{tournament.manage_url}rounds/2/edit/", owner)
    for name in "CB":
        button(page.locator("#picker"), name).click()
    expect(page.get_by_text("A and B have met before.")).to_be_visible()
    page.get_by_label("Pair it this way all the same").check()
    button(page, "Swap").click()
    expect(page.get_by_text("The pairing was changed.")).to_be_visible()
    assert stored(tournament).rounds[1].fights[0][:2] == (1, 2)


def test_the_preview_of_a_list_follows_the_choice_of_columns(open_page, store, owner):
    tournament = store(new_tournament(0))
    page = open_page(f"{tournament.manage_url}teams/import/", owner)
    page.get_by_label("Or paste the list").fill("Cork\tAna\nKöln\tBen")
    button(page, "Preview").click()
    page.get_by_label("Column 2").select_option("Name")
    page.get_by_label("Column 1").select_option("Club")
    expect(standings_order(page)).to_have_text(["Ana", "Ben"])
    button(page, "Add the new ones").click()
    button(page, "Move up: Ben").click()
    expect(standings_order(page)).to_have_text(["Ben", "Ana"])


def test_a_tournament_runs_without_javascript(open_page, store, owner):
    page = open_page(
        store(closed(played(2, 1, rounds=2, critical_places=0))).manage_url, owner, java_script_enabled=False
    )
    win(page, "B")
    close_round(page, "Finished")
