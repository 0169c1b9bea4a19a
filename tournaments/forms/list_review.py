"""The preview of a list: what its columns mean, and the organiser's word on each doubtful row."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.actions.merging import Merge, apply_merge, plan_merge
from tournaments.engine.lookalikes import Lookalike
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop
from tournaments.formats.roster import ROLES, Doubt, Grid, Layout, Mends, Roster, Row
from tournaments.formats.roster.grid import MAX_COLUMNS
from tournaments.formats.roster.headings import SEARCHED_ROWS
from tournaments.formats.uploads import Upload
from tournaments.forms.rosters import NewcomersForm
from tournaments.presenters.text import say

_CELL = re.compile(r"cell_([0-9]{1,7})_([0-9]{1,3})")
_LEFT_OUT = re.compile(r"leave_out_([0-9]{1,7})")
_QUESTIONS_SHOWN = 30
_FIELDS_FOR_ROWS = 700  # Django takes 1,000 in a request, and the columns may need 200.
_LONGEST_CELL = 2_500


def posted_layout(posted: Mapping[str, Any]) -> Layout | None:
    """The list is read before `ReviewForm` can be made, and that is where a bad value gets its error."""
    roles: list[str] = []
    while (role := posted.get(f"role_{len(roles)}")) is not None and len(roles) < MAX_COLUMNS:
        roles.append(role if role in ROLES else "ignore")
    if not roles:
        return None
    headers = {str(index): index for index in range(SEARCHED_ROWS)}
    return Layout(headers.get(posted.get("header", "")), tuple(roles), bool(posted.get("rating_in_name")))


def posted_mends(posted: Mapping[str, Any]) -> Mends:
    cells: dict[int, dict[int, str]] = {}
    left_out = set()
    for name, value in posted.items():
        if match := _CELL.fullmatch(name):
            cells.setdefault(int(match[1]), {})[int(match[2])] = value
        elif match := _LEFT_OUT.fullmatch(name):
            left_out.add(int(match[1]))
    return Mends(cells, frozenset(left_out))


@dataclass
class OpenRow:
    """A row as fields, because it is in doubt or the organiser has turned to it."""

    line: int
    is_waiting: bool
    messages: list[Message]
    cells: list[forms.BoundField] = field(default_factory=list)
    answers: list[forms.BoundField] = field(default_factory=list)


class ReviewForm(NewcomersForm):
    """It starts from the guess, and the organiser has the last word."""

    use_required_attribute = False

    header = forms.TypedChoiceField(label=_("Headings"), coerce=int, empty_value=None, required=False)
    rating_in_name = forms.BooleanField(label=_("A number after a name is a rating"), required=False)
    overwrite = forms.BooleanField(
        label=_("Where the list differs from what is entered, take the list’s value"), required=False
    )
    unanswered = forms.ChoiceField(
        label=_("Rows that I have not answered"),
        choices=[
            ("", _("Ask me about each")),
            ("leave_out", _("Leave them out")),
            ("take", _("Take those that can be read, as different people")),
        ],
        required=False,
    )

    def __init__(self, posted: Mapping[str, Any], state: TournamentState, upload: Upload) -> None:
        self.grid = upload.sheet.grid if upload.sheet else Grid((), 0)
        self.layout = upload.layout or Layout(None, ())
        self.roster = upload.roster or Roster((), (), ())
        self.refusal = upload.refusal
        self.posted = posted
        guessed = {"header": self.layout.header, "rating_in_name": self.layout.rating_in_name}
        roles = {f"role_{column}": role for column, role in enumerate(self.layout.roles)}
        self.shown_values: dict[str, Any] = {**guessed, **roles, **posted}
        super().__init__(self.shown_values, state)
        self.merge, self.waiting = self._plan(state)
        self._add_layout_fields()
        self.open_rows = self._add_row_fields()

    def role_fields(self) -> list[forms.BoundField]:
        return [self[f"role_{column}"] for column in range(self.grid.width)]

    @property
    def waiting_unseen(self) -> int:
        return len(self.waiting) - sum(row.is_waiting for row in self.open_rows)

    def clean(self) -> None:
        if self.refusal:
            raise forms.ValidationError(say(self.refusal))

    def apply(self, state: TournamentState) -> TournamentState:
        if state is not self.state:
            self.state = state
            self.merge, self.waiting = self._plan(state)
        if self.waiting:
            raise Refusal(
                gettext_noop("Nothing is stored yet. These lines need an answer first: %(lines)s."),
                lines=first_few([*self.waiting]),
            )
        return apply_merge(state, self.merge, self.cleaned_data["missed"] or "zero")

    def _plan(self, state: TournamentState) -> tuple[Merge, list[int]]:
        """What would be stored, and the lines that wait for an answer."""
        posted, unanswered = self.posted, self.posted.get("unanswered")
        doubtful = {
            doubt.line
            for doubt in self.roster.doubts
            if not (doubt.may_stand and f"take_{doubt.line}" in posted)
        }
        answers = {
            name.removeprefix("same_"): value == "yes"
            for name, value in posted.items()
            if name.startswith("same_") and value in ("yes", "no")
        }
        listed = [team for team in self.roster.teams if unanswered != "leave_out" or team.id not in doubtful]
        merge = plan_merge(state, listed, answers, overwrite=bool(posted.get("overwrite")))
        undecided = {pair.listed.id for pair, is_same in merge.lookalikes if is_same is None}
        if unanswered == "leave_out":
            merge.new = {line: team for line, team in merge.new.items() if line not in undecided}
        return merge, [] if unanswered else sorted(doubtful | undecided)

    def _add_layout_fields(self) -> None:
        rows = self.grid.rows
        headers = [
            (index, f"{row.line}: {' · '.join(row.cells)[:50]}")
            for index, row in enumerate(rows[:SEARCHED_ROWS])
        ]
        header: Any = self.fields["header"]
        header.choices = [("", gettext("There are none")), *headers]
        roles = [(role, gettext(label)) for role, label in ROLES.items()]
        for column in range(self.grid.width):
            role = forms.ChoiceField(
                label=gettext("Column %(number)s") % {"number": column + 1}, choices=roles
            )
            role.help_text = " · ".join(row.cell(column)[:24] for row in rows[:4] if row.cell(column))
            self.fields[f"role_{column}"] = role

    def _add_row_fields(self) -> list[OpenRow]:
        doubts: dict[int, list[Doubt]] = defaultdict(list)
        for doubt in self.roster.doubts:
            doubts[doubt.line].append(doubt)
        lookalikes = {pair.listed.id: (pair, is_same) for pair, is_same in self.merge.lookalikes}
        rows = {row.line: row for row in self.grid.rows}
        room = _FIELDS_FOR_ROWS // (len(self._used_columns) + 3)
        # What was answered comes first, since only a row that is shown keeps its answer.
        wanted = dict.fromkeys([*self._touched_lines(rows), *self.waiting[:_QUESTIONS_SHOWN]])
        lines = sorted(list(wanted)[:room])
        return [self._open_row(rows[line], doubts[line], lookalikes.get(line)) for line in lines]

    @property
    def _used_columns(self) -> dict[int, str]:
        return {column: role for column, role in enumerate(self.layout.roles) if role != "ignore"}

    def _touched_lines(self, rows: Mapping[int, Row]) -> list[int]:
        mends = posted_mends(self.posted)
        lines = [*mends.left_out]
        for line, cells in mends.cells.items():
            if line in rows and any(cells[each] != self._as_input(rows[line], each) for each in cells):
                lines.append(line)
        lines += [pair.listed.id for pair, _ in self.merge.lookalikes if f"same_{pair.key}" in self.posted]
        lines += [doubt.line for doubt in self.roster.doubts if f"take_{doubt.line}" in self.posted]
        lines += [line for line in rows if str(line) == self.posted.get("mend")]
        return [line for line in lines if line in rows]

    def _as_input(self, row: Row, column: int) -> str:
        """An input has one line, and a cell may have a line for each member."""
        holds_members = self.layout.roles[column : column + 1] == ("members",)
        lines = filter(None, row.cell(column)[:_LONGEST_CELL].splitlines())
        return "; ".join(line.rstrip(",; ") for line in lines) if holds_members else " ".join(lines)

    def _open_row(
        self, row: Row, doubts: list[Doubt], lookalike: tuple[Lookalike, bool | None] | None
    ) -> OpenRow:
        line = row.line
        opened = OpenRow(line, line in self.waiting, [doubt.cause for doubt in doubts])
        for column, role in self._used_columns.items():
            cell = forms.CharField(label=gettext(ROLES[role]), required=False)
            cell.widget.attrs |= {"dir": "auto", "autocomplete": "off"}
            if any(doubt.column == column for doubt in doubts):
                cell.widget.attrs |= {"aria-invalid": "true", "aria-describedby": f"doubts-{line}"}
            if not opened.cells and str(line) == self.posted.get("mend"):
                cell.widget.attrs["autofocus"] = True
            opened.cells.append(self._added(f"cell_{line}_{column}", cell, self._as_input(row, column)))
        if lookalike:
            pair, is_same = lookalike
            same = forms.ChoiceField(
                label=say(pair.message),
                choices=[("yes", gettext("They are the same")), ("no", gettext("They are different"))],
                widget=forms.RadioSelect,
                required=False,
            )
            opened.answers.append(self._added(f"same_{pair.key}", same, "yes" if is_same else None))
        if doubts and all(doubt.may_stand for doubt in doubts):
            take = forms.BooleanField(label=gettext("Take it as it was read"), required=False)
            opened.answers.append(self._added(f"take_{line}", take))
        leave_out = forms.BooleanField(label=gettext("Leave this row out"), required=False)
        opened.answers.append(self._added(f"leave_out_{line}", leave_out))
        return opened

    def _added(self, name: str, added: forms.Field, value: str | None = None) -> forms.BoundField:
        self.fields[name] = added
        if value is not None:
            self.shown_values.setdefault(name, value)
        return self[name]
