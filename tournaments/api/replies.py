"""Builds the API's replies from the engine's values."""

import msgspec
from django.http import Http404

from tournaments.api import schemas
from tournaments.engine.actions.progress import draft_of
from tournaments.engine.pairing.reasons import reasons
from tournaments.engine.results import version
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.formats.answers import score_answer
from tournaments.formats.document.writer import document_of, encode
from tournaments.models import Tournament
from tournaments.presenters.text import key_text, say
from tournaments.selectors.snapshots import Snapshot


def summary_reply(tournament: Tournament) -> schemas.Summary:
    return schemas.Summary(slug=tournament.slug, name=tournament.name, url=tournament.get_absolute_url())


def teams_reply(state: TournamentState) -> list[schemas.TeamOut]:
    return [schemas.TeamOut.model_validate(team, from_attributes=True) for team in state.teams]


def tournament_reply(tournament: Tournament, seen: Snapshot) -> schemas.TournamentOut:
    state = seen.public
    rules_alone = document_of(TournamentState(name="", rules=state.rules))
    return schemas.TournamentOut(
        slug=tournament.slug,
        name=tournament.name,
        url=tournament.get_absolute_url(),
        revision=str(seen.revision),
        rules=msgspec.json.decode(encode(rules_alone.rules)),
        planned_rounds=state.planned_rounds,
        rounds=[key_text(key) for key, _ in state.all_rounds()],
        final=seen.is_final,
        teams=teams_reply(state),
    )


def fight_reply(state: TournamentState, fight: Fight) -> schemas.FightOut:
    return schemas.FightOut(
        table=fight.table,
        a=fight.a,
        b=fight.b,
        result=fight.result,
        forfeit=fight.forfeit,
        score=score_answer(fight.score),
        drawn_games=fight.drawn_games,
        group=fight.reason.group if fight.reason else "",
        why=" ".join(map(say, reasons(state, fight))),
        version=version(fight),
    )


def round_reply(state: TournamentState, key: RoundKey) -> schemas.RoundOut:
    round_ = state.find_round(key)
    if round_ is None:
        raise Http404
    return schemas.RoundOut(
        round=key_text(key),
        stage=key.stage,
        number=key.number,
        state=round_.state,
        fights=[fight_reply(state, fight) for fight in round_.fights],
        byes=[schemas.ByeOut(team=bye.team, kind=bye.kind) for bye in round_.byes],
    )


def progress_reply(seen: Snapshot) -> schemas.Progress:
    key = seen.state.current
    is_draft = draft_of(seen.state) is not None
    running = None
    if key and not is_draft and not seen.is_final:
        running = round_reply(seen.public, key)
    return schemas.Progress(final=seen.is_final, draft=is_draft, round=running)
