import json
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import NinjaAPI, Query, Status
from ninja.openapi.docs import Swagger

from tournaments.api import schemas
from tournaments.api.auth import Token, anyone
from tournaments.engine.actions import progress
from tournaments.engine.actions.attendance import leave_out_absent
from tournaments.engine.actions.entries import add_teams, not_yet_entered
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import record_result
from tournaments.engine.checks.tournament import check_bye_worth, clean_team
from tournaments.engine.pairing.reasons import reasons
from tournaments.engine.results import FightResult, version
from tournaments.engine.tournament import Fight, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.answers import score_answer, standing_answer
from tournaments.formats.document.reader import decode, rules_from
from tournaments.formats.document.schema import RulesPart
from tournaments.formats.document.writer import document_of, encode
from tournaments.forms.rules import with_seed
from tournaments.models import Tournament
from tournaments.presenters.text import key_from, key_text, say
from tournaments.selectors import access
from tournaments.selectors.snapshots import Snapshot, snapshot
from tournaments.services.changes import Action, change_tournament
from tournaments.services.tournaments import create_tournament
from tournaments.views.plumbing.errors import database_trouble, status_of

api = NinjaAPI(
    title="swissapp",
    version="1",
    description="Reading needs no token, unless the tournament is private. Make a token on your account page.",
    auth=Token(),
    # Without this, the page would send the schema to a validator on the internet.
    docs=Swagger(settings={"validatorUrl": None, "persistAuthorization": False}),
)
_READERS = [Token(), anyone]


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    status = status_of(refusal)
    return api.create_response(request, {"detail": say(refusal.message)}, status=status)


@api.exception_handler(InterfaceError)
@api.exception_handler(OperationalError)
def _database_down(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": database_trouble(error)}, status=503)


def _caller(request: HttpRequest) -> Any:
    return request.auth  # type: ignore[attr-defined]


def _read(request: HttpRequest, slug: str) -> tuple[Tournament, Snapshot]:
    tournament = get_object_or_404(access.existing(), slug=slug)
    seen = snapshot(tournament)
    if not access.may_read(_caller(request), tournament):
        raise Http404
    return tournament, seen


def _change(request: HttpRequest, slug: str, action: Action) -> Snapshot:
    tournament, user = get_object_or_404(access.existing(), slug=slug), _caller(request)
    if not access.organises(user, tournament):
        raise Http404
    return change_tournament(tournament, f"{user.username} (API)", action)


def _key(text: str) -> RoundKey:
    try:
        return key_from(text)
    except ValueError:
        raise Http404 from None


def _teams(given: list[schemas.NewTeam]) -> list[Team]:
    return [clean_team(Team(0, team.name, team.club, team.rating, tuple(team.members))) for team in given]


def _summary(tournament: Tournament) -> dict[str, Any]:
    return {"slug": tournament.slug, "name": tournament.name, "url": tournament.get_absolute_url()}


def _tournament(tournament: Tournament, seen: Snapshot) -> dict[str, Any]:
    state = seen.public
    return _summary(tournament) | {
        "revision": str(seen.revision),
        "rules": msgspec.json.decode(encode(document_of(TournamentState("", state.rules)).rules)),
        "planned_rounds": state.planned_rounds,
        "rounds": [key_text(key) for key, _ in state.all_rounds()],
        "final": seen.is_final,
        "teams": state.teams,
    }


def _fight(state: TournamentState, fight: Fight) -> dict[str, Any]:
    return fight._asdict() | {
        "score": score_answer(fight.score),
        "group": fight.reason.group if fight.reason else "",
        "why": " ".join(map(say, reasons(state, fight))),
        "version": version(fight),
    }


def _round(state: TournamentState, key: RoundKey) -> dict[str, Any]:
    round_ = state.find_round(key)
    if round_ is None:
        raise Http404
    fights = [_fight(state, fight) for fight in round_.fights]
    return {
        "round": key_text(key),
        **key._asdict(),
        "state": round_.state,
        "fights": fights,
        "byes": round_.byes,
    }


def _progress(seen: Snapshot) -> dict[str, Any]:
    key, draft = seen.state.current, progress.draft_of(seen.state) is not None
    running = key and not draft and not seen.is_final
    return {
        "final": seen.is_final,
        "draft": draft,
        "round": _round(seen.public, key) if key and running else None,
    }


@api.get("/tournaments", response=list[schemas.Summary], auth=_READERS)
def list_tournaments(request: HttpRequest, page: int = Query(1, ge=1, le=10**6)) -> Any:  # type: ignore[type-arg]
    """The listed tournaments; with a token, your own. 100 to a page, the latest changed first."""
    user = _caller(request)
    found = access.run_by(user).filter(deleted_at=None) if user.is_authenticated else access.listed()
    return [_summary(tournament) for tournament in found[100 * (page - 1) : 100 * page]]


@api.get("/tournaments/{slug}", response=schemas.TournamentOut, auth=_READERS)
def read_tournament(request: HttpRequest, slug: str) -> Any:
    return _tournament(*_read(request, slug))


@api.get("/tournaments/{slug}/standings", response=list[schemas.StandingOut], auth=_READERS)
def read_standings(request: HttpRequest, slug: str) -> Any:
    return [standing_answer(row) for row in _read(request, slug)[1].standings.rows]


@api.get("/tournaments/{slug}/rounds/{round}", response=schemas.RoundOut, auth=_READERS)
def read_round(request: HttpRequest, slug: str, round: str) -> Any:
    """A round is named "3", "playoff-1" or "cut-2"."""
    return _round(_read(request, slug)[1].public, _key(round))


@api.post("/tournaments", response={201: schemas.TournamentOut, 422: schemas.Problem})
def new_tournament(request: HttpRequest, body: schemas.NewTournament) -> Any:
    """Teams are seeded by rating, and get the ids 1, 2, 3 in the order given."""
    user, rules = _caller(request), with_seed(rules_from(decode(json.dumps(body.rules).encode(), RulesPart)))
    check_bye_worth(rules)
    state = add_teams(TournamentState(body.name, rules), _teams(body.teams))
    tournament = create_tournament(state, user, f"{user.username} (API)", body.visibility)
    return Status(201, _tournament(tournament, snapshot(tournament)))


@api.post("/tournaments/{slug}/teams", response={200: list[schemas.TeamOut], 422: schemas.Problem})
def enter_teams(request: HttpRequest, slug: str, body: schemas.NewTeams) -> Any:
    """Those already entered are passed over, so a retry makes no doubles. Answers with all teams."""
    teams = _teams(body.teams)
    return _change(
        request, slug, lambda state: add_teams(state, not_yet_entered(state, teams), body.missed)
    ).state.teams


@api.put(
    "/tournaments/{slug}/rounds/{round}/fights/{int:a}-{int:b}",
    response={200: schemas.FightOut, 409: schemas.Problem, 422: schemas.Problem},
)
def enter_result(request: HttpRequest, slug: str, round: str, a: int, b: int, body: schemas.ResultIn) -> Any:
    """Sending the same result twice changes nothing."""
    key = _key(round)
    fight_result = FightResult.stated(body.result, body.forfeit, body.score, body.drawn_games)

    def action(state: TournamentState) -> TournamentState:
        is_in = find_fight(find_round(state, key), a, b).result is not None
        return record_result(state, key, (a, b), fight_result, body.version or ("" if is_in else None))

    state = _change(request, slug, action).state
    return _fight(state, find_fight(find_round(state, key), a, b))


_STEP = {200: schemas.Progress, 409: schemas.Problem, 422: schemas.Problem}


@api.post("/tournaments/{slug}/rounds/{round}/pair", response=_STEP)
def pair_round(
    request: HttpRequest, slug: str, round: str, general_rules: bool = False, leave_out: bool = False
) -> Any:
    """Pair round 1; later rounds are paired by closing the one before. `leave_out` withdraws those not checked in."""
    key = _key(round)

    def action(state: TournamentState) -> TournamentState:
        return progress.pair_round(
            leave_out_absent(state) if leave_out else state, key, general_rules=general_rules
        )

    return _progress(_change(request, slug, action))


@api.post("/tournaments/{slug}/rounds/{round}/publish", response=_STEP)
def publish_round(request: HttpRequest, slug: str, round: str) -> Any:
    key = _key(round)
    return _progress(_change(request, slug, lambda state: progress.publish_round(state, key)))


@api.post("/tournaments/{slug}/rounds/{round}/close", response=_STEP)
def close_round(request: HttpRequest, slug: str, round: str, general_rules: bool = False) -> Any:
    """Close the round and pair what follows. `general_rules` is for when FIDE's rules allow no pairing."""
    key = _key(round)
    return _progress(
        _change(request, slug, lambda state: progress.close_round(state, key, general_rules=general_rules))
    )
