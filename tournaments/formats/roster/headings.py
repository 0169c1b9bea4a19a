"""What a column is for, told by its heading in English, Spanish, French, German or Japanese.

A heading is cut down to a key, without case, accents, spaces and filler words, so that "What is your full
name?" becomes "name". The key is looked up as it is, then without a word such as "player", and then both
again without any remark in brackets.

The header is the row with the most known headings among the first thirty. Two headings are proof enough. One
alone may be somebody's name, so it counts only where a list could start: at the top, under a title, after an
empty line, or in a row wider than the one above.
"""

import re
from collections.abc import Sequence

from tournaments.engine.text import searchable
from tournaments.engine.wording.messages import gettext_noop
from tournaments.formats.roster.grid import Row

ROLES = {
    "ignore": gettext_noop("Not used"),
    "name": gettext_noop("Name"),
    "first_name": gettext_noop("First name"),
    "last_name": gettext_noop("Last name"),
    "team": gettext_noop("Team name"),
    "member": gettext_noop("One member"),
    "members": gettext_noop("Several members"),
    "club": gettext_noop("Club"),
    "rating": gettext_noop("Rating"),
    "title": gettext_noop("Chess title"),
    "fide_id": gettext_noop("FIDE id"),
    "federation": gettext_noop("Federation"),
    "sex": gettext_noop("Sex"),
    "born": gettext_noop("Date of birth"),
}
PERSON_ROLES = ("name", "first_name", "last_name")
SEARCHED_ROWS = 30

_HEADINGS = {
    "name": """name, names, player, participant, competitor, entrant, fighter, athlete, kenshi, username,
        display name, name surname, surname name, first last name, first name last name,
        last name first name, nombre, nombre apellidos, apellidos nombre, nombre apellido, jugador,
        jugadora, participante, competidor, nom, nom prénom, prénom nom, joueur, joueuse, combattant,
        compétiteur, spieler, spielerin, spielername, teilnehmer, teilnehmerin, kämpfer, name vorname,
        vorname name, vorname nachname, nachname vorname, vor nachname, 名前, お名前, 氏名, 選手, 選手名,
        選手氏名, 参加者, 参加者名,
        name rating, name elo""",
    "first_name": "first name, first, given name, given names, forename, nombre pila, prénom, vorname, 名",
    "last_name": """last name, last, surname, family name, apellido, apellidos, apellido 1, apellido 2,
        primer apellido, segundo apellido, nom famille, nachname, familienname, 姓, 名字, 苗字""",
    "team": """team, teams, team name, name team, squad, equipo, equipos, nombre equipo, équipe, équipes,
        nom équipe, mannschaft, mannschaften, mannschaftsname, チーム, チーム名, 団体, 団体名""",
    "member": """member, member name, miembro, integrante, membre, mitglied, reserve, substitute,
        suplente, remplaçant, ersatz, senpo, sempo, jiho, chuken, fukusho, taisho, 先鋒, 次鋒, 五将, 中堅,
        三将, 副将, 大将, 補欠""",
    "members": """members, team members, member names, players, participants, entrants, entries,
        competitors, fighters, roster, lineup, miembros, integrantes, jugadores, participantes, membres,
        joueurs, mitglieder, aufstellung, メンバー""",
    "club": """club, club name, club city, club dojo, dojo club, dojo, dojo name, school, affiliation,
        organisation, organization, nombre club, escuela, colegio, nom club, école, verein, vereinsname,
        verein ort, klub, schule, 所属, 所属団体, 所属道場, 道場, 道場名, クラブ, 学校, 学校名""",
    "rating": """rating, elo, rtg, rtgi, rtgn, irtg, nrtg, rtng, dwz, twz, puntuación, classement, cote,
        wertung, wertungszahl, spielstärke, レーティング, レート, レイティング""",
    "title": "title, fide title, chess title, tit, título, titre, titel, タイトル, 称号",
    "fide_id": """fide id, id fide, fide no, fide number, fide nr, fide code, code fide, código fide,
        fide nummer, fide番号""",
    "federation": "federation, fed, federación, föderation",
    "sex": "sex, gender, m f, m w, sexo, género, sexe, genre, geschlecht, 性別",
    "born": """born, date birth, birth date, birthday, dob, year birth, birth year, fecha nacimiento,
        año nacimiento, date naissance, année naissance, né le, née le, geburtsdatum, geburtstag,
        geburtsjahr, jahrgang, 生年月日, 誕生日""",
    # Of no use here, but they show that a row is the header.
    "ignore": """no, nr, id, rank, seed, email, email address, mail, phone, timestamp, date, age,
        country, city, points, grade, notes, correo, teléfono, courriel, telefon, 番号, 段位""",
}
_FILLERS = frozenset(
    searchable(word)
    for word in """what is your please enter full the of and or s de del du des la l d y et und tu su votre
        dein ihr completo complet vollständiger""".split()  # noqa: SIM905
)
_PEOPLE = "player|participant|competitor|fighter|jugador|participante|joueur|spieler|teilnehmer"
_PEOPLE_AT_AN_END = re.compile(f"^({_PEOPLE})|({_PEOPLE})$")
_MEMBER = f"{_PEOPLE}|member|name|board|miembro|integrante|membre|mitglied|brett|reserve|選手|{searchable('メンバー')}"
_NUMBERED_MEMBER = re.compile(rf"(team)?({_MEMBER})(name)?\d\d?(name)?")
_OPENING_BRACKET = re.compile(r"[(\[（]")


def _key(heading: str) -> str:
    words = re.findall(r"[^\W_]+", searchable(heading))
    return "".join(word for word in words if word not in _FILLERS)


def _roles_by_key() -> dict[str, str]:
    roles = {}
    for role, headings in _HEADINGS.items():
        for heading in headings.split(","):
            roles[_key(heading)] = role
    return roles


_ROLE_OF = _roles_by_key()


def role_of(heading: str) -> str | None:
    """None for a heading that is not known."""
    if len(heading) > 80:
        return None
    without_remark, *_ = _OPENING_BRACKET.split(heading)
    for key in (_key(heading), _key(without_remark)):
        if _NUMBERED_MEMBER.fullmatch(key):
            return "member"
        role = _ROLE_OF.get(key) or _ROLE_OF.get(_PEOPLE_AT_AN_END.sub("", key))
        if role:
            return role
    return None


def likely_role_of(heading: str) -> str:
    """For a row that is known to be the header, where one telling word is enough."""
    role = role_of(heading)
    if role:
        return role
    words = re.findall(r"[^\W\d_]+", searchable(heading[:200]))
    roles_of_words = {_ROLE_OF.get(word) for word in words}
    for telling in ("ignore", "sex", "rating", "club"):
        if telling in roles_of_words:
            return telling
    return "ignore"


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row with the most known headings."""
    weights = [_weight(rows, index) for index in range(min(len(rows), SEARCHED_ROWS))]
    if not any(weights):
        return None
    index = weights.index(max(weights))
    # A title such as "Players" may stand right above a lone heading.
    return index + 1 if weights[index : index + 2] == [1, 1] else index


def _weight(rows: Sequence[Row], index: int) -> int:
    """How many headings the row has, or 0 if it cannot be the header."""
    row = rows[index]
    holds_a_number = any(cell.isdecimal() and len(cell) > 2 for cell in row.cells)
    if holds_a_number and len(row.cells) < 5:
        return 0
    roles = [role for role in map(role_of, row.cells) if role]
    if set(roles) <= {"member", "ignore", "sex", "born"}:
        heads_members = index == 0 and roles.count("member") > 1
        # Unless the next row is different, these are people called "Player 1" and "Player 2".
        if heads_members and not _second_row_has_headings(rows):
            return len(roles)
        return 0
    if len(roles) > 1:
        return len(roles)
    [role] = roles
    if role not in (*PERSON_ROLES, "team", "members", "rating") or _is_first_of_a_series(rows, index):
        return 0
    # One such word far down a list is somebody's name.
    is_under_title = index == 1 and role != "team"
    return int(is_under_title or _opens_a_block(rows, index))


def _second_row_has_headings(rows: Sequence[Row]) -> bool:
    return len(rows) > 1 and any(map(role_of, rows[1].cells))


def _opens_a_block(rows: Sequence[Row], index: int) -> bool:
    if index == 0:
        return True
    row, above = rows[index], rows[index - 1]
    follows_empty_line = row.line > above.line + 1
    return follows_empty_line or len(row.cells) > len(above.cells)


def _is_first_of_a_series(rows: Sequence[Row], index: int) -> bool:
    """Above "Team 1", "Team" is a heading. It is a name where the others start from "Team 2"."""
    stem = f"{rows[index].cell(0)} "
    names = [row.cell(0) for row in rows]
    suffixes = {name.removeprefix(stem) for name in names if name.startswith(stem)}
    return len(rows[index].cells) == 1 and "2" in suffixes and "1" not in suffixes
