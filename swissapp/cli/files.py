"""The verbs that work on files alone. They load neither Django nor a database."""

import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from tournaments.engine.actions import progress
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.checks.replay import differences
from tournaments.engine.limits import MAX_DOCUMENT_BYTES, MAX_FILE_BYTES
from tournaments.engine.next_round import build_round, next_key
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal, first_few
from tournaments.engine.wording.names import fight_name, round_name
from tournaments.formats.answers import bye_holder, pairing_answer, standing_answer
from tournaments.formats.decoding import CODE_PAGES, assumed_encoding, possible_code_pages
from tournaments.formats.document import write_document
from tournaments.formats.files import kind_of, read_file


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


def _each_file(
    paths: Sequence[Path], options: Namespace, report: Callable[[Path, TournamentState], int | None]
) -> int:
    """Stops at a bad file, so that the lines printed always match the files given, in order."""
    worst = 0
    for path in paths:
        try:
            tournament = read_tournament(path, read_bytes(path), options)
            worst = max(worst, report(path, tournament) or 0)
        except Refusal as refusal:
            raise Refusal("%(path)s: %(cause)s", path=path, cause=refusal.message) from None
    return worst


def _print_table(title: str, rows: list[list[str]], text_columns: Sequence[int]) -> None:
    def width(text: str) -> int:
        return (
            len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
        )

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [title]
    for row in rows:
        gaps = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        cells = [
            cell + gap if n in text_columns else gap + cell
            for n, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        lines.append("  ".join(cells).rstrip())
    print("\n".join(lines), end="\n\n")


def pair(options: Namespace) -> int:
    def report(path: Path, tournament: TournamentState) -> None:
        if options.rounds is not None:
            tournament = change_rules(tournament, replace(tournament.rules, rounds=options.rounds))
        if progress.draft_of(tournament) and tournament.current:
            tournament = progress.without_rounds_from(tournament, tournament.current)
        for key, round_ in tournament.all_rounds():
            if round_.missing:
                fights = first_few([fight_name(tournament, fight) for fight in round_.missing])
                raise Refusal(
                    "%(round)s has results missing: %(fights)s.",
                    round=round_name(tournament, key),
                    fights=fights,
                )
        standings = rank_teams(tournament)
        due = next_key(standings)
        if due is None:
            raise Refusal(
                "All %(count)s planned rounds are played. For more, give --rounds.",
                count=tournament.planned_rounds,
            )
        round_ = build_round(standings, due)
        if options.json:
            print(json.dumps(pairing_answer(due.number, round_) | {"stage": due.stage}))
            return
        rows = [[str(f.table), tournament.label[f.a], "–", tournament.label[f.b]] for f in round_.fights]
        if due.stage == "rounds" and (bye := bye_holder(round_)) is not None:
            rows.append(["", tournament.label[bye], "", "(bye)"])
        _print_table(
            f"{tournament.name}: {round_name(tournament.with_round(due, round_), due)}", rows, (1, 3)
        )

    return _each_file(options.files, options, report)


def table(options: Namespace) -> int:
    def report(path: Path, tournament: TournamentState) -> None:
        rows = rank_teams(tournament).rows
        if options.json:
            print(json.dumps([standing_answer(row) for row in rows]))
            return
        rules = [TIE_BREAKS[key] for key in tournament.rules.tie_breaks]
        lines = [
            ["Rank", "Name", "Played", "Won", "Drawn", "Lost", "Points", *(rule.short for rule in rules)]
        ]
        for row in rows:
            record, team = row.record, row.record.team
            name = tournament.label[team.id] + (" (withdrawn)" if team.withdrawn else "")
            values = [rule.text(row.workings[rule.key].value) for rule in rules]
            rank = str(row.rank) if record.ranked else "–"
            lines.append([rank, name, *map(str, record.tally), number_text(record.points), *values])
        _print_table(tournament.name, lines, (1,))

    return _each_file(options.files, options, report)


def check(options: Namespace) -> int:
    """Exits with 3 if any round differs."""

    def report(path: Path, tournament: TournamentState) -> int:
        found = list(differences(tournament))
        if options.json:
            print(
                json.dumps(
                    {
                        "rounds": len(tournament.rounds),
                        "differences": [{"round": n, "text": str(m)} for n, m in found],
                    }
                )
            )
        else:
            for number, message in found:
                print(f"{path}: round {number}: {message}")
            print(f"{path}: {len(tournament.rounds) - len(found)} of {len(tournament.rounds)} rounds agree")
        return 3 if found else 0

    return _each_file(options.files, options, report)


def convert(options: Namespace) -> int:
    def report(path: Path, tournament: TournamentState) -> None:
        from tournaments.formats.trf import write_trf

        sys.stdout.buffer.write(
            write_document(tournament) if options.to == "json" else write_trf(tournament).encode()
        )

    return _each_file([options.file], options, report)
