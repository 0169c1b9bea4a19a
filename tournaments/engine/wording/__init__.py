"""Everything that the engine says to people."""
