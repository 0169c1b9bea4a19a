"""Points, tie-breaks and ranks."""
