"""The parts of a tournament."""
