"""Public pages and event streams for a crowd: no thread, connection or render for each viewer."""
