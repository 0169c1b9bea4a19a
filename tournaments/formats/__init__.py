"""Bytes to engine values and back. No database."""
