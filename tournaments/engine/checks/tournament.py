"""What must hold of any tournament, wherever it came from."""

from collections.abc import Sequence
from decimal import Decimal

from tournaments.engine import limits
from tournaments.engine.checks.rounds import refuse_impossible, refuse_unknown
from tournaments.engine.pairing.systems import PAIRING_SYSTEMS
from tournaments.engine.results import FightResult, check_result
from tournaments.engine.rules import Rules
from tournaments.engine.scoring.bouts import read_sheet
from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import clean_text, identity
from tournaments.engine.tournament import Fight, Round, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.engine.wording.names import fight_name, round_name


def check_range(setting: str, value: int | Decimal | None, least: int, most: int) -> None:
    if value is not None and not (Decimal(value).is_finite() and least <= value <= most):
        raise Refusal(
            gettext_noop("%(setting)s: %(value)s is not between %(least)s and %(most)s."),
            setting=Message(setting),
            value=str(value)[:20],
            least=least,
            most=most,
        )


def check_points(points: Decimal, least: int = -limits.MAX_POINTS) -> None:
    check_range(gettext_noop("Points"), points, least, limits.MAX_POINTS)
    if points != round(points, 2):
        raise Refusal(gettext_noop("Points have two decimals at most."))


def check_rules(rules: Rules) -> None:
    check_range(gettext_noop("Rounds"), rules.rounds, 1, limits.MAX_ROUNDS)
    check_range(gettext_noop("Places to play off"), rules.critical_places, 0, limits.MAX_CRITICAL_PLACES)
    check_range(gettext_noop("Shiaijo or courts"), rules.areas, 0, limits.MAX_AREAS)
    check_range(gettext_noop("Team size"), rules.team_size, 1, limits.MAX_TEAM_SIZE)
    check_range(gettext_noop("Best of"), rules.best_of, 1, limits.MAX_BEST_OF)
    check_range(gettext_noop("Top cut"), rules.top_cut or None, 2, limits.MAX_TOP_CUT)
    for points in rules.points:
        if points is not None:
            check_points(points)
    if (
        not rules.points.win >= rules.points.draw >= rules.points.loss
        or rules.points.win == rules.points.loss
    ):
        raise Refusal(gettext_noop("A win must be worth more than a loss, and a draw must lie between them."))
    if rules.pairing not in PAIRING_SYSTEMS:
        raise Refusal(
            gettext_noop("“%(key)s” is not a pairing system. There are: %(keys)s."),
            key=rules.pairing[:40],
            keys=list(PAIRING_SYSTEMS),
        )
    PAIRING_SYSTEMS[rules.pairing].check_rules(rules)
    for key in rules.tie_breaks:
        if key not in TIE_BREAKS:
            raise Refusal(
                gettext_noop("“%(key)s” is not a tie-break. There are: %(keys)s."),
                key=key[:40],
                keys=list(TIE_BREAKS),
            )
        if rules.tie_breaks.count(key) > 1:
            raise Refusal(gettext_noop("%(name)s is listed twice."), name=Message(TIE_BREAKS[key].name))


def check_bye_worth(rules: Rules) -> None:
    """For points that are being chosen now. A stored tournament with a richer bye must still open."""
    if rules.points.for_bye("pairing") > rules.points.win:
        raise Refusal(gettext_noop("A bye cannot be worth more than a win."))


def clean_team(team: Team) -> Team:
    name = clean_text(team.name)
    if not name:
        raise Refusal(gettext_noop("A name is missing."))
    check_range(gettext_noop("Rating"), team.rating, 0, limits.MAX_RATING)
    check_range(gettext_noop("Fixed table"), team.table, 1, limits.MAX_TABLE)
    check_range(gettext_noop("Members"), len(team.members), 0, limits.MAX_MEMBERS)
    details = {
        field: clean_text(text, 20)
        for field in ("title", "fide_id", "federation", "sex", "born")
        if (text := getattr(team, field))
    }
    members = tuple(filter(None, map(clean_text, team.members)))
    if team.member_ids and not len(team.member_ids) == len(set(team.member_ids)) == len(members):
        raise Refusal(gettext_noop("Each member of %(name)s needs an id of their own."), name=name)
    return team._replace(name=name, club=clean_text(team.club), members=members, **details)  # type: ignore[arg-type]


def check_field(teams: Sequence[Team]) -> None:
    if len(teams) > limits.MAX_TEAMS:
        raise Refusal(gettext_noop("A tournament takes %(limit)s entries at most."), limit=limits.MAX_TEAMS)
    seen = set()
    for team in teams:
        who = identity(team.name, team.club)
        if who in seen:
            raise Refusal(
                gettext_noop("“%(name)s” is entered twice. Tell namesakes apart by club or by an initial."),
                name=team.name,
            )
        seen.add(who)


def check_tournament(tournament: TournamentState) -> None:
    check_rules(tournament.rules)
    check_field(tournament.teams)
    if len(tournament.team) != len(tournament.teams):
        twice = next(team for team in tournament.teams if tournament.team[team.id] is not team)
        raise Refusal(gettext_noop("Two entries have the id %(id)s."), id=twice.id)
    check_range(
        gettext_noop("Rounds"), max(tournament.planned_rounds, len(tournament.rounds)), 1, limits.MAX_ROUNDS
    )
    if len(tournament.rounds) > tournament.planned_rounds:
        raise Refusal(
            gettext_noop("There are already %(rounds)s rounds, but only %(planned)s are planned."),
            rounds=len(tournament.rounds),
            planned=tournament.planned_rounds,
        )
    _check_references(tournament)
    for key, round_ in tournament.all_rounds():
        try:
            _check_round(tournament, key, round_)
        except Refusal as refusal:
            raise _within(round_name(tournament, key), refusal) from None
    for stage in tournament.stages:
        STAGES[stage].check_rounds(tournament)


def _check_references(tournament: TournamentState) -> None:
    """Penalties, wishes and accelerations name only teams that are entered, and possible points."""
    named = [adjustment.team for adjustment in tournament.adjustments]
    for group in tournament.apart:
        named += group.teams
    for acceleration in tournament.virtual_points:
        named += acceleration.teams
    if tournament.baku_last is not None:
        named.append(tournament.baku_last)
    refuse_unknown(named, tournament.team)
    for adjustment in tournament.adjustments:
        check_points(adjustment.points)
    for acceleration in tournament.virtual_points:
        check_points(acceleration.points)


def _within(place: Message, refusal: Refusal) -> Refusal:
    return Refusal("%(place)s: %(cause)s", place=place, cause=refusal.message)


def _check_round(tournament: TournamentState, key: RoundKey, round_: Round) -> None:
    stage = stage_of(key)
    if stage.gives_one_slot_each or not round_.fights:
        refuse_impossible(tournament, round_)
    else:
        # Each team meets several others, so only each fight must be possible in itself.
        for fight in round_.fights:
            refuse_impossible(tournament, Round((fight,)))
    pairs = {frozenset(fight.pair) for fight in round_.fights}
    tables = {fight.table for fight in round_.fights}
    if not len(pairs) == len(tables) == len(round_.fights):
        raise Refusal(gettext_noop("A table or a pairing is listed twice."))
    swiss_is_unfinished = len(tournament.rounds) < tournament.planned_rounds
    if not stage.counts_for_points and (swiss_is_unfinished or round_.state == "draft"):
        raise Refusal(gettext_noop("This can only follow the last round."))
    if key != tournament.current and round_.state != "closed":
        raise Refusal(gettext_noop("Only the last round can be open."))
    for fight in round_.fights:
        try:
            _check_fight(tournament, key, round_, fight)
        except Refusal as refusal:
            raise _within(fight_name(tournament, fight), refusal) from None


def _check_fight(tournament: TournamentState, key: RoundKey, round_: Round, fight: Fight) -> None:
    if fight.result is None and round_.state == "closed":
        raise Refusal(gettext_noop("The result is missing, but the round is closed."))
    if fight.result and round_.state == "draft":
        raise Refusal(gettext_noop("A draft has no results. Publish the round first."))
    check_result(FightResult.of(fight), tournament.rules, key.stage)
    if fight.bouts:
        sheet = read_sheet(fight.bouts, tournament.rules, key.stage)
        deciders = 0 if stage_of(key).allows_draws else 1
        if not sheet.positions <= len(fight.bouts) <= sheet.positions + deciders:
            raise Refusal(gettext_noop("The score sheet does not fit the team size."))
