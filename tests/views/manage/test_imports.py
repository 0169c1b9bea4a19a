import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.formats.encoded_lists import NAMES_BY_ENCODING, TWO_YEARS, encoded_list
from tests.formats.trf_samples import FIVE_PLAYERS, player
from tests.made_up import new_tournament, started
from tests.pages import hidden_fields, stored, text, values_of
from tournaments.models import Tournament
from tournaments.views.manage import imports


class Preview:
    """Posts what a browser would: the page's own fields, and whatever the organiser has changed."""

    def __init__(self, client, url, content):
        self.client, self.url = client, url
        data = content.encode() if isinstance(content, str) else content
        self.page = client.post(url, {"file": SimpleUploadedFile("Cup.csv", data)})

    def send(self, **changes):
        context, fields = self.page.context, hidden_fields(self.page)
        for name in ("source", "form", "rounds_form"):
            if name in context:
                fields |= values_of(context[name])
        if self.url == "/open/":
            fields["name"] = context["name"]
        self.page = self.client.post(self.url, fields | changes)
        return self

    def store(self, **changes):
        return self.send(store="", **changes).page.status_code == 302

    @property
    def text(self):
        return text(self.page)


@pytest.fixture
def tournament(store):
    return store(new_tournament(0))


@pytest.fixture
def preview(organiser, tournament):
    return lambda content: Preview(organiser, f"{tournament.manage_url}teams/import/", content)


@pytest.fixture
def open_file(organiser):
    return lambda content: Preview(organiser, "/open/", content)


def entries(tournament, *fields):
    teams = sorted(stored(tournament).teams, key=lambda team: team.id)
    return [tuple(getattr(team, name) for name in ("name", *fields)) for team in teams]


def newest():
    return stored(Tournament.objects.latest("pk"))


@pytest.mark.parametrize("encoding", NAMES_BY_ENCODING)
def test_the_preview_says_that_it_assumed_a_code_page_and_offers_the_right_one(preview, tournament, encoding):
    page = preview(encoded_list(encoding))
    assert "The file is not Unicode" in page.text
    assert any(name in page.text for name in NAMES_BY_ENCODING[encoding])
    assert page.send(encoding=encoding).store()
    assert [name for (name,) in entries(tournament)] == NAMES_BY_ENCODING[encoding]


def test_a_unicode_file_raises_no_question_of_encoding(preview):
    assert "Unicode" not in preview("Jörg\nInés").text


def test_a_file_that_fits_no_assumed_code_page_waits_for_a_choice(preview, tournament):
    page = preview("Šťastný\nMaťo Ť.".encode("cp1250"))
    assert "Choose the encoding" in page.text
    assert not page.store()
    assert page.send(encoding="cp1250").store()
    assert entries(tournament) == [("Šťastný",), ("Maťo Ť.",)]


def test_another_sheet_is_shown_with_its_own_columns_before_it_is_stored(preview, tournament):
    page = preview(TWO_YEARS)
    assert "Old Ana" in page.text and "2026" in page.text and "Sheet3" not in page.text
    assert not page.store(sheet="2026")
    assert page.store()
    assert entries(tournament, "rating") == [("Cy", 1500), ("Dee", 1400)]


DOUBTFUL = "Name,Rating,FIDE id\nAna,about 1500,\nBen,1400,CM1\n,1300,\nDee,1200,"


def test_doubtful_cells_are_marked_and_hold_up_the_import(preview, tournament):
    page = preview(DOUBTFUL)
    marked = [field.name for field in page.page.context["form"] if "aria-invalid" in str(field)]
    assert marked == ["cell_2_1", "cell_3_2", "cell_4_0"]
    assert not page.store()
    assert "These lines need an answer first: 2, 3, 4." in page.text
    assert entries(tournament) == []


def test_rows_are_mended_or_left_out_and_answers_are_kept_from_page_to_page(preview, tournament):
    page = preview(DOUBTFUL).send(cell_2_1="1500").send(leave_out_4="on").send(cell_3_2="CM2")
    assert "“CM2” is not a FIDE id" in page.text
    assert page.store(cell_3_2="")
    assert entries(tournament, "rating") == [("Ana", 1500), ("Ben", 1400), ("Dee", 1200)]


def test_a_row_that_raised_no_doubt_can_be_changed(preview, tournament):
    page = preview("Ana\nBne\nReserves").send(mend="2").send(cell_2_0="Ben", mend="3")
    assert page.store(leave_out_3="on")
    assert entries(tournament) == [("Ana",), ("Ben",)]


def test_doubts_that_came_from_a_wrong_column_go_with_it(preview):
    page = preview("Name,Rating\nAna,Cork\nBen,York")
    assert "Rows to check" in page.text
    assert "Rows to check" not in page.send(role_1="club").text


@pytest.mark.parametrize(("choice", "added"), [("leave_out", 1), ("take", 2)])
def test_hundreds_of_doubts_can_be_settled_at_once(preview, tournament, choice, added):
    rows = [f"Player {number},strong" for number in range(600)]
    page = preview("\n".join(["Name,Rating", "José,1500", "Jose,1400", *rows]))
    assert page.store(unanswered=choice)
    assert len(entries(tournament)) == added


@pytest.mark.parametrize(
    ("answer", "expected"), [("yes", [("José García",)]), ("no", [("José García",), ("Jose Garcia",)])]
)
def test_near_duplicates_in_a_list_are_asked_about(preview, tournament, answer, expected):
    page = preview("Name,Club\nJosé García,Cork\nJose Garcia,Cork")
    assert not page.store()
    assert "“Jose Garcia (Cork)” on line 3 looks like “José García (Cork)” on line 2." in page.text
    assert page.store(same_3_line_2=answer)
    assert entries(tournament) == expected


def test_a_near_duplicate_of_an_entry_is_asked_about(preview, tournament):
    preview("Ben\nAna").store()
    page = preview("Name,Club\nBen,Leeds")
    assert not page.store()
    assert page.store(same_2_entry_1="yes")
    assert entries(tournament, "club") == [("Ben", "Leeds"), ("Ana", "")]


def test_the_same_sheet_with_its_clubs_mapped_fills_them_in(preview, tournament):
    people = [(f"Player {letter}", "Leeds" if letter != "I" else "") for letter in "ABCDEFGHI"]
    sheet = "\n".join(["Name,From", *map(",".join, people)])
    assert preview(sheet).store()
    page = preview(sheet).send(role_1="club")
    assert "New: 0. Already entered: 9. To be updated: 8." in page.text
    assert "Club: – → Leeds" in page.text
    assert page.store()
    assert entries(tournament, "club") == people


def test_what_is_entered_is_replaced_only_on_request(preview, tournament):
    preview("Name,Club,Rating\nAna,Cork,1500\nBen,York,1400").store()
    page = preview("Name,Club,Rating\nAna,Cork,1600\nBen,York,")
    assert "Rating stays 1500" in page.text
    assert page.store(overwrite="on")
    assert entries(tournament, "rating") == [("Ana", 1600), ("Ben", 1400)]


def test_a_stale_preview_asks_before_it_replaces_anything(preview, tournament):
    preview("Name,Rating\nAna,1500").store()
    stale = preview("Name,Rating\nAna,1600")
    assert preview("Name,Rating\nAna,1700").store(overwrite="on")
    assert not stale.store(overwrite="on")
    assert "Your page was out of date" in stale.text
    assert entries(tournament, "rating") == [("Ana", 1700)]


LINE_UPS = "チーム名,先鋒,次鋒,中堅,副将,大将\n東,佐藤,,鈴木,,田中\n西,a,b,c,d,e"


def test_positions_keep_their_gaps_and_give_the_team_size(preview, tournament):
    page = preview(LINE_UPS)
    assert "The team size will be 5." in page.text
    assert page.store()
    assert entries(tournament, "members")[0] == ("東", ("佐藤", "-", "鈴木", "-", "田中"))
    assert stored(tournament).rules.team_size == 5


def test_sex_and_date_of_birth_are_stored_and_not_public(preview, tournament, client):
    assert preview("Name,Sex,Date of birth\nAna,F,17.05.1993\nBen,male,1988-02-01").store()
    assert entries(tournament, "sex", "born") == [("Ana", "w", "1993/05/17"), ("Ben", "m", "1988/02/01")]
    client.logout()
    team = client.get(f"{tournament.get_absolute_url()}teams/1/")
    assert "Ana" in text(team) and "1993" not in text(team)


def test_what_a_file_says_stays_text(preview):
    for content in ("Name,Rating\n<b>é</b>,<i>".encode("cp1252"), b"<b>x</b> Ana\n<b>x</b> Ana."):
        assert b"<b>\xc3" not in (page := preview(content).page.content)
        assert b"<i>" not in page and b"<b>x" not in page


def test_reading_ends_at_its_deadline(preview, monkeypatch):
    monkeypatch.setattr(imports, "_READING_SECONDS", 0.001)
    rows = [f"Team {number // 10},Player {number}" for number in range(90_000)]
    assert "This was stopped" in preview("\n".join(["Team,Player", *rows])).text


def test_a_list_opens_as_a_new_tournament_would(open_file):
    assert open_file(LINE_UPS).store()
    state = newest()
    assert (state.name, state.rules.team_size, state.rules.clubs_apart_first) == ("Cup", 5, True)


def test_a_list_that_is_opened_is_questioned_too(open_file):
    page = open_file(DOUBTFUL)
    assert not page.store()
    assert page.store(unanswered="leave_out")
    assert [team.name for team in newest().teams] == ["Dee"]


def test_a_chess_file_opens_in_the_chosen_encoding(open_file):
    page = open_file("\n".join(["012 Puchar Łodzi", player(1, "Paweł", "0.0")]).encode("cp1250"))
    assert "Paweł Central European" in page.text
    assert page.send(encoding="cp1250").store()
    assert (newest().name, newest().teams[0].name) == ("Puchar Łodzi", "Paweł")


def test_the_preview_of_a_chess_file_sets_the_number_of_rounds(open_file):
    page = open_file("\n".join(FIVE_PLAYERS))
    assert not page.store(rounds=1)
    assert "already 2 rounds" in page.text
    assert not page.store(rounds=51)
    assert page.store(rounds=4)
    assert (newest().planned_rounds, newest().rounds[-1].state) == (4, "open")


@pytest.mark.parametrize(
    ("names", "question"),
    [
        ("Name\tRating\nCy\tabout 1500", "Line 2: “about 1500” is not a rating"),
        ("José\nJose", "“Jose” on line 2 looks like “José” on line 1."),
        ("Á", "“Á” on line 1 looks like “A”, who is already entered."),
        ("1850 Cy", "Line 1: 1850 was read as part of the name “1850 Cy”. For a rating, write “Cy 1850”."),
        ("Cy 1850 Leeds\nDee\nEli", "write “Cy, 1850, Leeds”"),
        ("Cy ~1850\nDee 1700", "“Cy ~1850”. For a rating, write “Cy 1850”."),
        ("Round 1\nCy - Dee 1-0", "These are results"),
    ],
)
def test_pasted_names_are_questioned_by_line(organiser, store, names, question):
    tournament = store(started(2))
    assert question in text(organiser.post(f"{tournament.manage_url}teams/", {"names": names}))
    assert len(entries(tournament)) == 2


@pytest.mark.parametrize(
    ("names", "added"),
    [
        ("José\nJose 1500 (ok)", [("José", None), ("Jose", 1500)]),
        ("1860 München (OK)", [("1860 München", None)]),
        ("José, Ben, Jose (ok)", [("José", None), ("Ben", None), ("Jose", None)]),
    ],
)
def test_a_pasted_line_can_be_confirmed(organiser, tournament, names, added):
    organiser.post(f"{tournament.manage_url}teams/", {"names": names})
    assert entries(tournament, "rating") == added


def test_pasted_teams_give_the_team_size(organiser, tournament):
    organiser.post(f"{tournament.manage_url}teams/", {"names": LINE_UPS})
    assert stored(tournament).rules.team_size == 5


def test_a_broken_file_is_refused_with_its_cause(organiser):
    response = organiser.post(
        "/open/", {"file": SimpleUploadedFile("x.json", b'{"format": "swissapp/1", "teams": [')}
    )
    assert (response.status_code, Tournament.objects.count()) == (422, 0)
    assert "The document is broken" in text(response)


def test_a_roster_with_namesakes_imported_twice_adds_each_once(organiser, store):
    tournament = store(new_tournament(0))
    url, roster = (
        f"{tournament.manage_url}teams/import/",
        "Name;Club\nAna Ruiz;Cork\nAna Ruiz;Köln\nBen;Cork\nana ruiz;cork\n",
    )
    for summary in ("New: 3. Already entered: 0.", "New: 0. Already entered: 3."):
        preview = organiser.post(url, {"file": SimpleUploadedFile("list.csv", roster.encode("cp1252"))})
        assert summary in text(preview)
        assert "Line 5 was left out: ana ruiz is already on line 2" in text(preview)
        organiser.post(url, hidden_fields(preview) | values_of(preview.context["form"]) | {"store": ""})
    assert [(team.name, team.club) for team in stored(tournament).teams] == [
        ("Ana Ruiz", "Cork"),
        ("Ana Ruiz", "Köln"),
        ("Ben", "Cork"),
    ]


def test_the_preview_lets_the_organiser_say_that_a_number_is_no_rating(organiser, store):
    tournament = store(new_tournament(0))
    url = f"{tournament.manage_url}teams/import/"
    preview = organiser.post(url, {"text": "Squad 2000\nBob"})
    assert preview.context["lines"][0].team.rating == 2000
    organiser.post(url, hidden_fields(preview) | {"role_0": "name", "store": ""})
    assert [team.name for team in stored(tournament).teams] == ["Squad 2000", "Bob"]
