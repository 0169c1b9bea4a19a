"""Random sequences of everything that can be done to a tournament."""

import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.made_up import closed, decided, score, started
from tournaments.engine.actions import attendance, edits, entries, progress, results, sheets
from tournaments.engine.actions import settings as rules
from tournaments.engine.next_round import next_key
from tournaments.engine.results import FightResult
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import VACANT, Fighter, Team
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.messages import Refusal, unpack
from tournaments.formats.answers import standing_answer
from tournaments.formats.document import read_document
from tournaments.models import RoundSlot
from tournaments.selectors.rows import load_state
from tournaments.selectors.snapshots import snapshot
from tournaments.services import checkpoints, registration, reports, tournaments
from tournaments.services.changes import change_tournament
from tournaments.services.documents import export_tournament, import_tournament

PICK = st.integers(0, 99)
FIGHT_RESULTS = st.sampled_from(
    [
        *map(FightResult, ("a", "b", "draw", None)),
        FightResult("a", score=score(2, 1)),
        FightResult("draw", score=score(1, 1), drawn_games=1),
        FightResult("b", forfeit=True),
        FightResult("neither", forfeit=True),
    ]
)
SETTINGS = [
    *({"rounds": rounds} for rounds in (None, 1, 2, 4)),
    *({"top_cut": size, "third_place": True} for size in (0, 2, 3, 4)),
    *({name: True} for name in ("drafts", "clubs_apart", "baku")),
    {"drafts": False},
    {"team_size": 3},
    {"areas": 2},
    {"tie_breaks": ("wins", "progressive", "buchholz_cut1")},
]


def one_of(items, pick):
    if not items:
        raise Refusal("There is none.")
    return list(items)[pick % len(items)]


def settled(state):
    """Without the order of byes, penalties and wishes, which means nothing."""
    rounds = tuple(round_._replace(byes=tuple(sorted(round_.byes))) for round_ in state.rounds)
    return replace(state, rounds=rounds, adjustments=sorted(state.adjustments), apart=set(state.apart))


def assert_all_is_told(before, after, history):
    """No absence, penalty or result goes or moves without a line of the history that names its team."""

    def is_told(team, *words):
        name = after.label.get(team) or before.label[team]
        lines = [line for line in history if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line)]
        return any(word in line for line in lines for word in (*words, "Removed"))

    for (number, team), kind in before.absences().items():
        if after.absences().get((number, team)) != kind:
            assert is_told(team, "absence", "Absences", BYE_NAMES[kind]), (number, team, history)
    for each in Counter(before.adjustments) - Counter(after.adjustments):
        assert is_told(each.team, each.reason), (each, history)
    for key, round_ in before.all_rounds():
        now = after.find_round(key)
        results = {(fight.a, fight.b): fight.result for fight in now.fights} if now else {}
        for fight in round_.fights:
            if fight.result and results.get((fight.a, fight.b)) != fight.result:
                assert is_told(fight.a, "taken away", ": from “"), (fight, history)


class Tournaments(RuleBasedStateMachine):
    def __init__(self, stage):
        super().__init__()
        self.stage = stage

    @initialize(
        half=st.integers(2, 4),
        odd=st.booleans(),
        preset=st.sampled_from(["kendo", "club", "cards", "fide"]),
        planned=st.integers(1, 3),
        drafts=st.booleans(),
    )
    def create(self, half, odd, preset, planned, drafts):
        teams = 2 * half + odd
        if self.stage == "rounds":
            state = started(teams, preset, rounds=planned, drafts=drafts, team_size=2)
        else:
            ending = {"top_cut": 8 if odd else teams} if self.stage == "cut" else {"critical_places": 3}
            state = closed(
                started(min(teams, 8), preset, rounds=1, team_size=2, **ending), lambda fight: "draw"
            )
        assert state.current.stage == self.stage
        self.tournament = tournaments.create_tournament(state, None, "test")

    @property
    def state(self):
        return snapshot(self.tournament).state

    def act(self, action):
        self.attempt(lambda: change_tournament(self.tournament, "test", action))

    def attempt(self, service):
        before, revision = self.state, self.tournament.revision
        try:
            service()
        except Refusal:
            assert load_state(self.tournament) == before
        else:
            changes = self.tournament.history.filter(revision__gt=revision)
            assert_all_is_told(
                before, self.state, [str(line) for each in changes for line in unpack(each.lines)]
            )

    def team(self, pick):
        return one_of(self.state.team, pick)

    def key(self):
        return one_of([key for key in [self.state.current] if key], 0)

    def fight(self, pick, key=None):
        return one_of(self.state.find_round(key or self.key()).fights, pick)

    @rule(result=st.sampled_from(["a", "b", "draw"]), steps=st.integers(1, 3), general=st.booleans())
    def move_on(self, result, steps, general):
        def step(state):
            key = state.current
            progress_of_round = state.find_round(key).state if key else "closed"
            if progress_of_round == "closed":
                due = one_of(list(filter(None, [next_key(rank_teams(state))])), 0)
                return progress.pair_round(attendance.leave_out_absent(state), due, general_rules=general)
            if progress_of_round == "draft":
                return progress.publish_round(state, key)
            outcome = "a" if key.stage != "rounds" and result == "draw" else result
            return progress.close_round(decided(state, lambda fight: outcome), key, general_rules=general)

        for _ in range(steps):
            self.act(step)

    @rule(pick=PICK, fight_result=FIGHT_RESULTS)
    def enter_result(self, pick, fight_result):
        self.act(lambda state: results.record_result(state, self.key(), self.fight(pick)[:2], fight_result))

    @rule(round_=PICK, pick=PICK, fight_result=FIGHT_RESULTS, undo=st.booleans())
    def correct(self, round_, pick, fight_result, undo):
        def action(state):
            key = one_of([key for key, _ in state.all_rounds()], round_)
            return results.correct_result(
                state, key, self.fight(pick, key)[:2], fight_result, undo_later=undo
            )

        self.act(action)

    @rule(
        pick=PICK,
        calls=st.lists(st.sampled_from(["a:men", "b:kote", "b:hansoku", "a:win", "time", None]), max_size=4),
    )
    def score_bouts(self, pick, calls):
        def call_out(state, call):
            key, fight = self.key(), self.fight(pick)
            return sheets.make_call(
                state, key, fight[:2], sheet_of(state, key.stage, fight).running or 0, call, None
            )

        for call in calls:
            self.act(lambda state, call=call: call_out(state, call))

    @rule(pick=PICK)
    def leave_a_position_empty(self, pick):
        self.act(
            lambda state: sheets.set_lineups(
                state,
                self.key(),
                self.fight(pick)[:2],
                [(Fighter(), Fighter()), (Fighter(VACANT), Fighter())],
            )
        )

    @rule(pick=PICK, fight_results=st.tuples(FIGHT_RESULTS, FIGHT_RESULTS))
    def report(self, pick, fight_results):
        with suppress(Refusal):
            key, pair = self.key(), self.fight(pick)[:2]
            for team, fight_result in zip(pair, fight_results, strict=True):
                reports.report_result(self.tournament, "test", team, key, pair, fight_result)

    @rule(action=st.sampled_from([progress.undo_round, progress.pair_draft_again]))
    def go_back(self, action):
        self.act(lambda state: action(state, self.key()))

    @rule(pick=PICK)
    def restore(self, pick):
        kept = self.tournament.history.exclude(before="").order_by("pk").values_list("pk", flat=True)
        self.attempt(lambda: checkpoints.restore_checkpoint(self.tournament, "test", one_of(kept, pick)))

    @rule(depth=PICK)
    def undo_and_restore(self, depth):
        before = self.state
        keys = [key for key, _ in before.all_rounds()]
        if not keys:
            return
        kept = one_of([None, *keys[:-1]], depth)
        self.act(
            lambda state: progress.undo_back_to(state, kept) if kept else progress.undo_round(state, keys[-1])
        )
        self.restore_the_last_change(before)

    @rule(pick=PICK)
    def remove_and_restore(self, pick):
        before = self.state
        self.act(lambda state: entries.remove_team(state, self.team(pick)))
        if self.state != before:
            self.restore_the_last_change(replace(before, retired_id=self.state.retired_id))

    def restore_the_last_change(self, expected):
        change = self.tournament.history.latest("pk").pk
        self.attempt(lambda: checkpoints.restore_checkpoint(self.tournament, "test", change))
        assert settled(self.state) == settled(expected)
        assert str(unpack(self.tournament.history.latest("pk").lines)[0]).startswith("Restored")

    @rule(pick=PICK, index=st.integers(0, 1), call=st.sampled_from(["a:do", "b:win", "time", None]))
    def correct_call(self, pick, index, call):
        self.act(
            lambda state: sheets.correct_call(state, self.key(), self.fight(pick)[:2], 0, index, call, None)
        )

    @rule(
        pick=PICK,
        names=st.lists(st.sampled_from(["Ann", "Bo", "Cy", VACANT]), max_size=3),
        same=st.booleans(),
    )
    def change_members(self, pick, names, same):
        self.act(
            lambda state: entries.edit_team(state, self.team(pick), corrections=same, members=tuple(names))
        )

    @rule(pick=PICK, opponent=st.sampled_from(["bye", 1, 2, 5]))
    def join_round(self, pick, opponent):
        self.act(lambda state: attendance.join_round(state, self.team(pick), opponent))

    @rule()
    def share_places(self):
        self.act(progress.share_places)

    @rule(name=PICK, rating=st.sampled_from([None, 1500]), missed=st.sampled_from(["zero", "half", "full"]))
    def add_team(self, name, rating, missed):
        self.act(lambda state: entries.add_teams(state, [Team(0, f"New {name}", "Cork", rating)], missed))

    @rule(name=PICK)
    def register(self, name):
        self.attempt(
            lambda: registration.register(self.tournament, Team(0, f"New {name}", members=("Ann", "Bo")))
        )
        self.attempt(lambda: registration.approve_registrations(self.tournament, "test", None))

    @rule(
        pick=PICK,
        action=st.sampled_from(
            [
                attendance.withdraw_team,
                attendance.reinstate_team,
                entries.remove_team,
                lambda state, team: attendance.reinstate_team(state, team, reopen=True),
                lambda state, team: attendance.check_in(state, team, False),
                lambda state, team: attendance.withdraw_team(state, team, forfeit=True),
                lambda state, team: attendance.check_in(state, team, True),
                lambda state, team: entries.move_team(state, team, 1),
                lambda state, team: entries.edit_team(state, team, club="Cork", table=3, rating=1700),
                lambda state, team: rules.adjust_points(state, team, Decimal("-0.5"), "Late"),
                lambda state, team: rules.lift_adjustment(state, one_of(state.adjustments, team)),
            ]
        ),
    )
    def change_team(self, pick, action):
        self.act(lambda state: action(state, self.team(pick)))

    @rule(
        pick=PICK,
        number=st.integers(1, 3),
        kind=st.sampled_from([None, "zero", "half", "full"]),
        opponent=st.sampled_from(["waits", "bye", 5]),
    )
    def set_absence(self, pick, number, kind, opponent):
        self.act(lambda state: attendance.set_absence(state, self.team(pick), number, kind, opponent))

    @rule(one=PICK, other=PICK, action=st.sampled_from([edits.swap_teams, edits.add_fight]))
    def edit_round(self, one, other, action):
        self.act(lambda state: action(state, self.key(), self.team(one), self.team(other)))

    @rule(dice=st.randoms(use_true_random=False))
    def enter_whole_round(self, dice):
        teams = [team.id for team in self.state.teams if not team.withdrawn]
        dice.shuffle(teams)
        pairs, odd = list(zip(teams[::2], teams[1::2], strict=False)), teams[len(teams) // 2 * 2 :]
        self.act(lambda state: edits.enter_round(state, self.key(), pairs, odd))

    @rule(one=PICK, other=PICK, action=st.sampled_from([rules.keep_apart, rules.let_meet]))
    def keep_apart(self, one, other, action):
        self.act(lambda state: action(state, self.team(one), self.team(other)))

    @rule(changes=st.sampled_from(SETTINGS))
    def change_rules(self, changes):
        self.act(lambda state: rules.change_rules(state, replace(state.rules, **changes)))

    @rule()
    def delete_and_restore(self):
        tournaments.delete_tournament(self.tournament, "test")
        tournaments.restore_tournament(self.tournament, "test")

    @invariant()
    def nobody_is_twice_in_a_round(self):
        seated = [
            (key, team)
            for key, round_ in self.state.all_rounds()
            if key.stage != "playoffs"
            for team in round_.teams
        ]
        places = RoundSlot.objects.filter(round__tournament=self.tournament)
        stored = [
            ((stage, number), team)
            for stage, number, team in places.values_list("round__stage", "round__number", "team__number")
        ]
        assert sorted(stored) == sorted(set(seated)) == sorted(seated)

    @invariant()
    def the_table_equals_one_computed_afresh(self):
        fresh = load_state(self.tournament)
        assert fresh == self.state
        assert [*map(standing_answer, snapshot(self.tournament).standings.rows)] == [
            *map(standing_answer, rank_teams(fresh).rows)
        ]

    @invariant()
    def export_then_import_gives_the_same_tournament(self):
        document = export_tournament(self.tournament)
        assert load_state(import_tournament(read_document(document), document, None, "test")) == self.state


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("stage", ["rounds", "playoffs", "cut"])
def test_no_sequence_of_actions_breaks_a_tournament(stage):
    options = settings(
        max_examples=int(os.environ.get("SEQUENCES", 15)),
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Tournaments(stage), settings=options)
