"""The stages that a tournament can go through, in the order of play."""

from tournaments.engine.stages.base import Stage
from tournaments.engine.stages.knockout import TopCut
from tournaments.engine.stages.playoff import Playoff
from tournaments.engine.stages.swiss import Swiss
from tournaments.engine.tournament import RoundKey, StageKey

STAGES: dict[StageKey, Stage] = {stage.key: stage for stage in (Swiss(), Playoff(), TopCut())}


def stage_of(key: RoundKey) -> Stage:
    return STAGES[key.stage]


__all__ = ["STAGES", "Stage", "stage_of"]
