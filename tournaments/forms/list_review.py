"""The preview of a list: what its columns mean, and the organiser's word on each doubtful row."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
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

_CELL = re.compile(r"cell_(?P<line>[0-9]{1,7})_(?P<column>[0-9]{1,3})")
_LEFT_OUT = re.compile(r"leave_out_(?P<line>[0-9]{1,7})")
_QUESTIONS_SHOWN = 30
_FIELDS_FOR_ROWS = 700  # Django takes 1,000 in a request, and the columns may need 200.
_MOST_ANSWERS_IN_A_ROW = 3
_LONGEST_CELL = 2_500
_SAMPLE_ROWS = 4


def posted_layout(posted: Mapping[str, Any]) -> Layout | None:
    """The list is read before `ReviewForm` can be made, and that is where a bad value gets its error."""
    roles: list[str] = []
    for column in range(MAX_COLUMNS):
        role = posted.get(f"role_{column}")
        if role is None:
            break
        roles.append(role if role in ROLES else "ignore")
    if not roles:
        return None
    headers = {str(index): index for index in range(SEARCHED_ROWS)}
    return Layout(
        header=headers.get(posted.get("header", "")),
        roles=tuple(roles),
        rating_in_name=bool(posted.get("rating_in_name")),
    )


def posted_mends(posted: Mapping[str, Any]) -> Mends:
    cells: dict[int, dict[int, str]] = {}
    left_out = set()
    for name, value in posted.items():
        cell = _CELL.fullmatch(name)
        if cell:
            row = cells.setdefault(int(cell["line"]), {})
            row[int(cell["column"])] = value
        leave_out = _LEFT_OUT.fullmatch(name)
        if leave_out:
            left_out.add(int(leave_out["line"]))
    return Mends(cells=cells, left_out=frozenset(left_out))


def _posted_sameness(posted: Mapping[str, Any]) -> dict[str, bool]:
    """Whether two lookalikes are the same, by their key."""
    answers = {}
    for name, value in posted.items():
        if name.startswith("same_") and value in ("yes", "no"):
            answers[name.removeprefix("same_")] = value == "yes"
    return answers


@dataclass
class OpenRow:
    """A row as fields, because it is in doubt or the organiser has turned to it."""

    line: int
    is_waiting: bool
    messages: list[Message]
    cells: list[forms.BoundField]
    answers: list[forms.BoundField]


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
                lines=first_few(list(self.waiting)),
            )
        return apply_merge(state, self.merge, self.bye_for_missed_rounds)

    def _plan(self, state: TournamentState) -> tuple[Merge, list[int]]:
        """What would be stored, and the lines that wait for an answer."""
        unanswered = self.posted.get("unanswered")
        doubtful = {doubt.line for doubt in self.roster.doubts if not self._is_taken(doubt)}
        listed = list(self.roster.teams)
        if unanswered == "leave_out":
            listed = [team for team in listed if team.id not in doubtful]
        overwrite = bool(self.posted.get("overwrite"))
        merge = plan_merge(state, listed, _posted_sameness(self.posted), overwrite=overwrite)
        undecided = {pair.listed.id for pair, is_same in merge.lookalikes if is_same is None}
        if unanswered == "leave_out":
            merge.new = {line: team for line, team in merge.new.items() if line not in undecided}
        waiting = [] if unanswered else sorted(doubtful | undecided)
        return merge, waiting

    def _is_taken(self, doubt: Doubt) -> bool:
        return doubt.may_stand and f"take_{doubt.line}" in self.posted

    def _is_to_be_mended(self, line: int) -> bool:
        """Its button in the preview was pressed."""
        return str(line) == self.posted.get("mend")

    def _add_layout_fields(self) -> None:
        headers: list[tuple[int | str, str]] = [("", gettext("There are none"))]
        for index, row in enumerate(self.grid.rows[:SEARCHED_ROWS]):
            cells = " · ".join(row.cells)
            headers.append((index, f"{row.line}: {cells[:50]}"))
        header: Any = self.fields["header"]
        header.choices = headers

        roles = [(role, gettext(label)) for role, label in ROLES.items()]
        for column in range(self.grid.width):
            samples = [row.cell(column)[:24] for row in self.grid.rows[:_SAMPLE_ROWS]]
            self.fields[f"role_{column}"] = forms.ChoiceField(
                label=gettext("Column %(number)s") % {"number": column + 1},
                choices=roles,
                help_text=" · ".join(sample for sample in samples if sample),
            )

    def _add_row_fields(self) -> list[OpenRow]:
        doubts: dict[int, list[Doubt]] = defaultdict(list)
        for doubt in self.roster.doubts:
            doubts[doubt.line].append(doubt)
        lookalikes = {pair.listed.id: (pair, is_same) for pair, is_same in self.merge.lookalikes}
        rows = {row.line: row for row in self.grid.rows}
        room = _FIELDS_FOR_ROWS // (len(self._used_columns) + _MOST_ANSWERS_IN_A_ROW)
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
            if line in rows and self._was_edited(rows[line], cells):
                lines.append(line)
        lines += [pair.listed.id for pair, _ in self.merge.lookalikes if f"same_{pair.key}" in self.posted]
        lines += [doubt.line for doubt in self.roster.doubts if f"take_{doubt.line}" in self.posted]
        lines += [line for line in rows if self._is_to_be_mended(line)]
        return [line for line in lines if line in rows]

    def _was_edited(self, row: Row, cells: Mapping[int, str]) -> bool:
        return any(text != self._as_input(row, column) for column, text in cells.items())

    def _as_input(self, row: Row, column: int) -> str:
        """An input has one line, and a cell may have a line for each member."""
        lines = [line for line in row.cell(column)[:_LONGEST_CELL].splitlines() if line]
        roles = self.layout.roles
        if column < len(roles) and roles[column] == "members":
            return "; ".join(line.rstrip(",; ") for line in lines)
        return " ".join(lines)

    def _open_row(
        self, row: Row, doubts: list[Doubt], lookalike: tuple[Lookalike, bool | None] | None
    ) -> OpenRow:
        return OpenRow(
            line=row.line,
            is_waiting=row.line in self.waiting,
            messages=[doubt.cause for doubt in doubts],
            cells=self._add_cell_fields(row, doubts),
            answers=self._add_answer_fields(row.line, doubts, lookalike),
        )

    def _add_cell_fields(self, row: Row, doubts: list[Doubt]) -> list[forms.BoundField]:
        cells: list[forms.BoundField] = []
        for column, role in self._used_columns.items():
            cell = forms.CharField(label=gettext(ROLES[role]), required=False)
            cell.widget.attrs |= {"dir": "auto", "autocomplete": "off"}
            if any(doubt.column == column for doubt in doubts):
                cell.widget.attrs |= {"aria-invalid": "true", "aria-describedby": f"doubts-{row.line}"}
            if not cells and self._is_to_be_mended(row.line):
                cell.widget.attrs["autofocus"] = True
            cells.append(self._added(f"cell_{row.line}_{column}", cell, self._as_input(row, column)))
        return cells

    def _add_answer_fields(
        self, line: int, doubts: list[Doubt], lookalike: tuple[Lookalike, bool | None] | None
    ) -> list[forms.BoundField]:
        answers = []
        if lookalike:
            pair, is_same = lookalike
            same = forms.ChoiceField(
                label=say(pair.message),
                choices=[("yes", gettext("They are the same")), ("no", gettext("They are different"))],
                widget=forms.RadioSelect,
                required=False,
            )
            answers.append(self._added(f"same_{pair.key}", same, "yes" if is_same else None))
        if doubts and all(doubt.may_stand for doubt in doubts):
            take = forms.BooleanField(label=gettext("Take it as it was read"), required=False)
            answers.append(self._added(f"take_{line}", take))
        leave_out = forms.BooleanField(label=gettext("Leave this row out"), required=False)
        answers.append(self._added(f"leave_out_{line}", leave_out))
        return answers

    def _added(self, name: str, added: forms.Field, value: str | None = None) -> forms.BoundField:
        self.fields[name] = added
        if value is not None:
            self.shown_values.setdefault(name, value)
        return self[name]
