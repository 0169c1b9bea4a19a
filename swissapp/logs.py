"""Log lines without the secrets that addresses can hold."""

import logging
import re

_SECRET_PART = re.compile(r"(/(?:t|manage|link|setup|tournaments|reset/[^/\s]+)/)[\w:-]{12,}(?![\w.])")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PART.sub(r"\1…", super().format(record))
