"""Pairing by the general rules."""
