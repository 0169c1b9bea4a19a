from tournaments.presenters.result_rows import result_options as entry_options

__all__ = ["entry_options"]
