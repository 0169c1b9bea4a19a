"""Every pairing system, by its key."""

from tournaments.engine.pairing.systems.base import PairingSystem
from tournaments.engine.pairing.systems.dutch import Dutch
from tournaments.engine.pairing.systems.general import AtRandom, Halves, Neighbours
from tournaments.engine.rules import Rules

PAIRING_SYSTEMS: dict[str, PairingSystem] = {
    system.key: system for system in (Neighbours(), Halves(), AtRandom(), Dutch())
}


def system_of(rules: Rules) -> PairingSystem:
    return PAIRING_SYSTEMS[rules.pairing]


__all__ = ["PAIRING_SYSTEMS", "PairingSystem", "system_of"]
