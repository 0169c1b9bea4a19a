"""The secret key of an installation that was given none."""

import os
import secrets
import tempfile
from pathlib import Path


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # A temporary file is private from the start, and renaming it leaves no half-written key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return path.read_text().strip()
