"""The only writers. Pages, admin, the API and commands all come through here."""
