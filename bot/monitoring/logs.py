"""The log never holds a token or a password."""

import logging
import re
from traceback import format_exception_only

_PASSWORDS = re.compile(r"(://[^:/@\s]*:)\S*(?=@)|(password=)[^&\s]*")
_INTERACTION_TOKENS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")


def mask_passwords(text: str) -> str:
    return _PASSWORDS.sub(r"\1\2***", text)


class Redacting(logging.Formatter):
    """It masks the finished line, so that tracebacks and libraries' messages are covered too."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKENS.sub(r"\1***", mask_passwords(super().format(record)))
        return text.replace(self._token, "***") if self._token else text


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py retries a lost gateway by itself, so the cause is all that a host needs."""
    if record.exc_info:
        cause = "".join(format_exception_only(record.exc_info[1])).strip()
        record.msg, record.args = "%s (%s)", (record.getMessage(), cause)
        record.exc_info = None
    return True


def start_logging(token: str | None = None, level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # Its notes on logging in would bury the one line that says a token was rejected.
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
