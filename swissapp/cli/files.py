"""The verbs that work on files alone. They load neither Django nor a database."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from swissapp.cli.printing import print_columns
from tournaments.engine.actions import progress
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.checks.replay import differences
from tournaments.engine.limits import MAX_DOCUMENT_BYTES, MAX_FILE_BYTES
from tournaments.engine.next_round import build_round, next_key
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Round, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal, first_few
from tournaments.engine.wording.names import fight_name, round_name
from tournaments.formats.answers import pairing_answer, standing_answer
from tournaments.formats.decoding import CODE_PAGES, assumed_encoding, possible_code_pages
from tournaments.formats.document import write_document
from tournaments.formats.files import kind_of, read_file

_ROUNDS_DIFFER = 3  # the exit status of `check`

# Prints what was asked of one file, and may give an exit status.
_Report = Callable[[Path, TournamentState, Namespace], int | None]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise Refusal("The file cannot be read: %(cause)s.", cause=error.strerror) from None


def read_tournament(path: Path, data: bytes, options: Namespace) -> TournamentState:
    encoding = options.encoding or _announced_encoding(path, data)
    tournament, notes = read_file(data, path.stem, encoding, options.sheet)
    for note in notes:
        _print_note(path, note)
    return tournament if tournament.name else replace(tournament, name=path.stem[:100])


def _announced_encoding(path: Path, data: bytes) -> str:
    """Said before the file is read, because a wrong code page may be why it is then refused."""
    code_pages = possible_code_pages(data) if len(data) <= MAX_FILE_BYTES else []
    if not code_pages or kind_of(data) == "document":
        return ""
    assumed = assumed_encoding(data)
    spellings: dict[str, str] = {}
    for page in sorted(code_pages, key=lambda page: page.encoding != assumed):
        spellings.setdefault(page.sample, page.encoding)
    # The sample is the file's own text, and must not steer the terminal.
    offers = [f"{encoding} gives {sample!r}" for sample, encoding in spellings.items()]
    if not assumed:
        raise Refusal(
            "The file is not Unicode. Name its code page with --encoding: %(offers)s.", offers=offers
        )
    _print_note(
        path,
        f"The file is not Unicode, so it was read as {CODE_PAGES[assumed]}. "
        f"If names are misspelt, choose with --encoding: {', '.join(offers)}.",
    )
    return assumed


def _print_note(path: Path, note: object) -> None:
    print(f"{path}: note: {note}", file=sys.stderr)


def _each_file(paths: Sequence[Path], options: Namespace, report: _Report) -> int:
    """Stops at a bad file, so that the lines printed always match the files given, in order."""
    worst = 0
    for path in paths:
        try:
            tournament = read_tournament(path, read_bytes(path), options)
            status = report(path, tournament, options) or 0
        except Refusal as refusal:
            raise Refusal("%(path)s: %(cause)s", path=path, cause=refusal.message) from None
        worst = max(worst, status)
    return worst


def pair(options: Namespace) -> int:
    return _each_file(options.files, options, _report_next_round)


def _report_next_round(path: Path, tournament: TournamentState, options: Namespace) -> None:
    if options.rounds is not None:
        tournament = change_rules(tournament, replace(tournament.rules, rounds=options.rounds))
    if progress.draft_of(tournament) and tournament.current:
        tournament = progress.without_rounds_from(tournament, tournament.current)
    _refuse_missing_results(tournament)
    ranked = rank_teams(tournament)
    due = next_key(ranked)
    if due is None:
        raise Refusal(
            "All %(count)s planned rounds are played. For more, give --rounds.",
            count=tournament.planned_rounds,
        )
    round_ = build_round(ranked, due)
    if options.json:
        print(json.dumps(pairing_answer(due.number, round_) | {"stage": due.stage}))
    else:
        _print_round(tournament, due, round_)


def _refuse_missing_results(tournament: TournamentState) -> None:
    for key, round_ in tournament.all_rounds():
        if round_.missing:
            raise Refusal(
                "%(round)s has results missing: %(fights)s.",
                round=round_name(tournament, key),
                fights=first_few([fight_name(tournament, fight) for fight in round_.missing]),
            )


def _print_round(tournament: TournamentState, key: RoundKey, round_: Round) -> None:
    label = tournament.label
    rows = [[str(fight.table), label[fight.a], "–", label[fight.b]] for fight in round_.fights]
    if stage_of(key).counts_for_points and round_.bye_holder is not None:
        rows.append(["", label[round_.bye_holder], "", "(bye)"])
    name = round_name(tournament.with_round(key, round_), key)
    print_columns(f"{tournament.name}: {name}", rows, text_columns=(1, 3))


def standings(options: Namespace) -> int:
    return _each_file(options.files, options, _report_standings)


def _report_standings(path: Path, tournament: TournamentState, options: Namespace) -> None:
    rows = rank_teams(tournament).rows
    if options.json:
        print(json.dumps([standing_answer(row) for row in rows]))
        return
    tie_breaks = [TIE_BREAKS[key] for key in tournament.rules.tie_breaks]
    header = ["Rank", "Name", "Played", "Won", "Drawn", "Lost", "Points"]
    header += [tie_break.short for tie_break in tie_breaks]
    lines = [header]
    for row in rows:
        record = row.record
        rank = str(row.rank) if record.ranked else "–"
        name = tournament.label[record.team.id]
        if record.team.withdrawn:
            name += " (withdrawn)"
        values = [tie_break.text(row.workings[tie_break.key].value) for tie_break in tie_breaks]
        lines.append([rank, name, *map(str, record.tally), number_text(record.points), *values])
    print_columns(tournament.name, lines, text_columns=(1,))


def check(options: Namespace) -> int:
    return _each_file(options.files, options, _report_differences)


def _report_differences(path: Path, tournament: TournamentState, options: Namespace) -> int:
    found = list(differences(tournament))
    rounds = len(tournament.rounds)
    if options.json:
        listed = [{"round": number, "text": str(message)} for number, message in found]
        print(json.dumps({"rounds": rounds, "differences": listed}))
    else:
        for number, message in found:
            print(f"{path}: round {number}: {message}")
        print(f"{path}: {rounds - len(found)} of {rounds} rounds agree")
    return _ROUNDS_DIFFER if found else 0


def convert(options: Namespace) -> int:
    return _each_file([options.file], options, _report_converted)


def _report_converted(path: Path, tournament: TournamentState, options: Namespace) -> None:
    from tournaments.formats.trf import write_trf

    if options.to == "json":
        sys.stdout.buffer.write(write_document(tournament))
    else:
        sys.stdout.buffer.write(write_trf(tournament).encode())
