import pytest

from tests.factories import UserFactory
from tests.made_up import A, B, closed, decided, points, started
from tests.pages import stored, text, values_of
from tournaments.models import Fight, Round, Team, Tournament

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tournament(store):
    return store(closed(started(4)))


def address(row):
    return f"/admin/tournaments/{row._meta.model_name}/{row.pk}/change/"


def edit(client, row, **changes):
    return client.post(address(row), values_of(client.get(address(row)).context["adminform"].form) | changes)


def act(client, action, rows, **more):
    posted = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return client.post(f"/admin/tournaments/{rows[0]._meta.model_name}/", posted, follow=True)


@pytest.mark.parametrize("model", [Tournament, Team, Round, Fight])
def test_each_model_can_be_listed_searched_and_opened_but_not_deleted_directly(
    admin_client, tournament, model
):
    changes = admin_client.get(f"/admin/tournaments/{model._meta.model_name}/?q=spring").context["cl"]
    assert (changes.result_count, changes.has_filters) == (model.objects.count(), True)
    assert admin_client.get(address(model.objects.first())).status_code == 200
    assert (
        admin_client.post(
            address(model.objects.first()).replace("change", "delete"), {"post": "yes"}
        ).status_code
        == 403
    )


def test_an_edit_reaches_the_public_page_and_the_history(admin_client, tournament):
    admin_client.get(tournament.get_absolute_url())
    edit(admin_client, Team.objects.get(number=A), name="Alpha", members="X\nY")
    edit(admin_client, Fight.objects.get(round__number=1, table=1), result="b")
    edit(admin_client, tournament, name="Autumn Cup")
    assert "Autumn Cup" in text(admin_client.get(tournament.get_absolute_url()))
    assert "Alpha 0 1 0–0–1" in text(admin_client.get(tournament.get_absolute_url()))
    assert (stored(tournament).team[A].members, points(stored(tournament))[B]) == (("X", "Y"), 3)
    assert tournament.history.filter(actor="admin (admin)").count() == 3


@pytest.mark.parametrize(
    ("row", "changes", "cause"),
    [
        (lambda: Team.objects.get(number=A), {"name": "b"}, "entered twice"),
        (lambda: Fight.objects.earliest("pk"), {"result": ""}, "needs every result"),
        (lambda: Fight.objects.earliest("pk"), {"score_a": 0, "score_b": 3}, "contradicts"),
        (lambda: Fight.objects.earliest("pk"), {"result": "b", "seen": "old"}, "changed on another screen"),
    ],
)
def test_an_edit_that_would_break_the_tournament_is_refused(admin_client, tournament, row, changes, cause):
    assert cause in text(edit(admin_client, row(), **changes))
    assert stored(tournament) == closed(started(4))


def test_a_team_can_be_added(admin_client, tournament):
    admin_client.post("/admin/tournaments/team/add/", {"tournament": tournament.pk, "name": "Late"})
    assert stored(tournament).team[5].name == "Late"


def test_actions_go_through_the_rules(admin_client, store):
    tournament = store(decided(started(4)))
    act(admin_client, "close", Round.objects.all())
    assert "Results are missing" in text(act(admin_client, "close", Round.objects.filter(number=2)))
    assert "Withdraw them instead" in text(act(admin_client, "remove", Team.objects.filter(number=A)))
    act(admin_client, "withdraw", Team.objects.filter(number=A))
    act(admin_client, "undo", Round.objects.filter(number=2))
    act(admin_client, "clear", Fight.objects.filter(table=1))
    state = stored(tournament)
    assert (len(state.rounds), len(state.rounds[0].missing), state.team[A].withdrawn) == (1, 1, True)


def test_only_a_deleted_tournament_can_be_erased_and_only_after_a_question(admin_client, tournament):
    assert "before erasing it" in text(act(admin_client, "erase", [tournament], confirm="yes"))
    act(admin_client, "delete", [tournament])
    assert "cannot be restored" in text(act(admin_client, "erase", [tournament]))
    act(admin_client, "erase", [tournament], confirm="yes")
    assert not any(model.objects.exists() for model in (Tournament, Team, Round, Fight))


def test_the_owner_and_co_organisers_can_be_changed(admin_client, tournament):
    heir, helper = UserFactory(), UserFactory()
    edit(admin_client, tournament, owner=heir.pk, organisers=[helper.pk], visibility="private")
    tournament.refresh_from_db()
    assert (tournament.owner, list(tournament.organisers.all()), tournament.visibility) == (
        heir,
        [helper],
        "private",
    )


def test_deleting_a_user_keeps_their_tournaments(admin_client, tournament):
    admin_client.post(f"/admin/auth/user/{tournament.owner_id}/delete/", {"post": "yes"})
    assert Tournament.objects.get().owner is None
    assert "Spring Cup" in text(admin_client.get("/"))


def test_a_form_left_open_does_not_put_back_old_values(admin_client, tournament):
    team = Team.objects.get(number=A)
    stale = values_of(admin_client.get(address(team)).context["adminform"].form)
    edit(admin_client, team, club="Cork")
    admin_client.post(address(team), stale | {"rating": 1500})
    assert stored(tournament).team[A][1:4] == ("A", "Cork", 1500)


def test_a_double_forfeit_saves_without_ticking_forfeit_too(admin_client, tournament):
    assert (
        edit(admin_client, Fight.objects.get(round__number=2, table=1), result="neither").status_code == 302
    )
    fight = stored(tournament).rounds[1].fights[0]
    assert (fight.result, fight.forfeit) == ("neither", True)


@pytest.mark.parametrize("value", ["abc", "9" * 30, "²"])
def test_an_id_that_no_row_can_have_is_refused(admin_client, tournament, value):
    teams = "/admin/tournaments/team/"
    answers = [
        edit(admin_client, tournament, owner=value),
        edit(admin_client, tournament, organisers=[value]),
        admin_client.post(f"{teams}add/", {"name": "Zed", "tournament": value}),
        admin_client.post(teams, {"action": "withdraw", "_selected_action": value}),
        admin_client.get(f"{teams}add/", {"tournament": value}),
        admin_client.get(teams, {"tournament__id__exact": value}),
    ]
    assert [answer.status_code for answer in answers] == [400] * 6
