"""A backup names models and fields as they were called when it was made."""

import json
from typing import Any

_FIELDS = {
    "tournaments.tournament": {"settings": "document_header"},
    "tournaments.report": {"verdict": "fight_result"},
}
_MODELS = {"place": "roundslot"}
_PERMISSION_FIELDS = {"auth.group": "permissions", "auth.user": "user_permissions"}


def with_present_names(line: bytes) -> bytes:
    """Takes and gives one line of a Django fixture. A damaged one is left for Django to refuse."""
    row = json.loads(line)
    match row:
        case {"model": str(model), "fields": dict(fields)}:
            renamed = _FIELDS.get(model, {})
            fields = {renamed.get(name, name): value for name, value in fields.items()}
            name = _PERMISSION_FIELDS.get(model)
            if isinstance(fields.get(name), list):
                fields[name] = [_permission(key) for key in fields[name]]
            return json.dumps(row | {"fields": fields}).encode() + b"\n"
    return line


def _permission(key: Any) -> Any:
    match key:
        case [str(codename), "tournaments", str(model)] if model in _MODELS:
            present = _MODELS[model]
            return [codename.removesuffix(model) + present, "tournaments", present]
    return key
