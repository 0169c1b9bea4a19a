"""The API's addresses. Their docstrings are shown on its reference page."""

import json
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import NinjaAPI, Query, Status
from ninja.openapi.docs import Swagger

from tournaments.api import replies, schemas
from tournaments.api.auth import Token, anyone
from tournaments.engine.actions import progress
from tournaments.engine.actions.attendance import leave_out_absent
from tournaments.engine.actions.entries import add_teams, not_yet_entered
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import record_result
from tournaments.engine.checks.tournament import check_bye_worth, clean_team
from tournaments.engine.results import FightResult
from tournaments.engine.rules import Rules
from tournaments.engine.tournament import Fight, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.answers import standing_answer
from tournaments.formats.document.reader import decode, rules_from
from tournaments.formats.document.schema import RulesPart
from tournaments.forms.rules import with_seed
from tournaments.models import Tournament
from tournaments.presenters.text import key_from, say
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
_PAGE_SIZE = 100
_STEP_REPLIES = {200: schemas.Progress, 409: schemas.Problem, 422: schemas.Problem}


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


def _actor(user: User) -> str:
    return f"{user.username} (API)"


def _readable(request: HttpRequest, slug: str) -> tuple[Tournament, Snapshot]:
    tournament = get_object_or_404(access.existing(), slug=slug)
    seen = snapshot(tournament)
    if not access.may_read(_caller(request), tournament):
        raise Http404
    return tournament, seen


def _change(request: HttpRequest, slug: str, action: Action) -> Snapshot:
    tournament = get_object_or_404(access.existing(), slug=slug)
    user = _caller(request)
    if not access.organises(user, tournament):
        raise Http404
    return change_tournament(tournament, _actor(user), action)


def _key(text: str) -> RoundKey:
    try:
        return key_from(text)
    except ValueError:
        raise Http404 from None


def _new_team(given: schemas.NewTeam) -> Team:
    team = Team(id=0, name=given.name, club=given.club, rating=given.rating, members=tuple(given.members))
    return clean_team(team)


def _new_rules(given: dict[str, Any]) -> Rules:
    part = decode(json.dumps(given).encode(), RulesPart)
    rules = with_seed(rules_from(part))
    check_bye_worth(rules)
    return rules


@api.get("/tournaments", response=list[schemas.Summary], auth=_READERS)
def list_tournaments(
    request: HttpRequest,
    page: int = Query(1, ge=1, le=10**6),  # type: ignore[type-arg]
) -> list[schemas.Summary]:
    """The listed tournaments; with a token, your own. 100 to a page, the latest changed first."""
    user = _caller(request)
    if user.is_authenticated:
        found = access.run_by(user) & access.existing()
    else:
        found = access.listed()
    start = _PAGE_SIZE * (page - 1)
    return [replies.summary_reply(tournament) for tournament in found[start : start + _PAGE_SIZE]]


@api.get("/tournaments/{slug}", response=schemas.TournamentOut, auth=_READERS)
def read_tournament(request: HttpRequest, slug: str) -> schemas.TournamentOut:
    tournament, seen = _readable(request, slug)
    return replies.tournament_reply(tournament, seen)


@api.get("/tournaments/{slug}/standings", response=list[schemas.StandingOut], auth=_READERS)
def read_standings(request: HttpRequest, slug: str) -> list[schemas.StandingOut]:
    _, seen = _readable(request, slug)
    return [schemas.StandingOut.model_validate(standing_answer(row)) for row in seen.standings.rows]


@api.get("/tournaments/{slug}/rounds/{round}", response=schemas.RoundOut, auth=_READERS)
def read_round(request: HttpRequest, slug: str, round: str) -> schemas.RoundOut:
    """A round is named "3", "playoff-1" or "cut-2"."""
    _, seen = _readable(request, slug)
    return replies.round_reply(seen.public, _key(round))


@api.post("/tournaments", response={201: schemas.TournamentOut, 422: schemas.Problem})
def new_tournament(request: HttpRequest, body: schemas.NewTournament) -> Status[schemas.TournamentOut]:
    """Teams are seeded by rating, and get the ids 1, 2, 3 in the order given."""
    user = _caller(request)
    empty = TournamentState(name=body.name, rules=_new_rules(body.rules))
    state = add_teams(empty, [_new_team(team) for team in body.teams])
    tournament = create_tournament(state, user, _actor(user), body.visibility)
    return Status(201, replies.tournament_reply(tournament, snapshot(tournament)))


@api.post("/tournaments/{slug}/teams", response={200: list[schemas.TeamOut], 422: schemas.Problem})
def enter_teams(request: HttpRequest, slug: str, body: schemas.NewTeams) -> list[schemas.TeamOut]:
    """Those already entered are passed over, so a retry makes no doubles. Answers with all teams."""
    teams = [_new_team(team) for team in body.teams]

    def enter(state: TournamentState) -> TournamentState:
        return add_teams(state, not_yet_entered(state, teams), body.missed)

    return replies.teams_reply(_change(request, slug, enter).state)


@api.put(
    "/tournaments/{slug}/rounds/{round}/fights/{int:a}-{int:b}",
    response={200: schemas.FightOut, 409: schemas.Problem, 422: schemas.Problem},
)
def enter_result(
    request: HttpRequest, slug: str, round: str, a: int, b: int, body: schemas.ResultIn
) -> schemas.FightOut:
    """Sending the same result twice changes nothing."""
    key = _key(round)
    fight_result = FightResult.stated(body.result, body.forfeit, body.score, body.drawn_games)

    def fight_in(state: TournamentState) -> Fight:
        return find_fight(find_round(state, key), a, b)

    def record(state: TournamentState) -> TournamentState:
        # "" matches no fight, so a caller who names none cannot replace a result that is in.
        unstated = None if fight_in(state).result is None else ""
        return record_result(state, key, (a, b), fight_result, body.version or unstated)

    state = _change(request, slug, record).state
    return replies.fight_reply(state, fight_in(state))


@api.post("/tournaments/{slug}/rounds/{round}/pair", response=_STEP_REPLIES)
def pair_round(
    request: HttpRequest, slug: str, round: str, general_rules: bool = False, leave_out: bool = False
) -> schemas.Progress:
    """Pair round 1; later rounds are paired by closing the one before. `leave_out` withdraws those not checked in."""
    key = _key(round)

    def pair(state: TournamentState) -> TournamentState:
        if leave_out:
            state = leave_out_absent(state)
        return progress.pair_round(state, key, general_rules=general_rules)

    return replies.progress_reply(_change(request, slug, pair))


@api.post("/tournaments/{slug}/rounds/{round}/publish", response=_STEP_REPLIES)
def publish_round(request: HttpRequest, slug: str, round: str) -> schemas.Progress:
    publish = partial(progress.publish_round, key=_key(round))
    return replies.progress_reply(_change(request, slug, publish))


@api.post("/tournaments/{slug}/rounds/{round}/close", response=_STEP_REPLIES)
def close_round(request: HttpRequest, slug: str, round: str, general_rules: bool = False) -> schemas.Progress:
    """Close the round and pair what follows. `general_rules` is for when FIDE's rules allow no pairing."""
    close = partial(progress.close_round, key=_key(round), general_rules=general_rules)
    return replies.progress_reply(_change(request, slug, close))
