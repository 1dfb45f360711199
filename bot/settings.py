"""The settings are read once, from the environment and `.env`."""

import os
import re
from typing import Annotated, Self
from urllib.parse import urlsplit

import pydantic
from pydantic import BaseModel, Field, SecretStr, ValidationInfo, field_validator, model_validator

from bot.dotenv_file import read_dotenv, why_no_token
from bot.errors import HostError
from bot.monitoring.logs import mask_passwords
from bot.storage.address import check_address
from bot.storage.schema import is_postgres

_NOT_TOKENS = {
    r"\d{17,20}": "application id",
    r"[0-9a-f]{64}": "public key",
    r"[\w-]{32}": "client secret",
}
"""The developer portal shows these more readily than the token, which has two dots in it."""


class Settings(BaseModel, frozen=True):
    discord_token: SecretStr | None = None
    database_url: str = "solitaire.db"
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: list[int] | None = None
    metrics_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    metrics_host: str = "127.0.0.1"
    privacy_policy_url: Annotated[str, Field(max_length=512)] | None = None
    contact: Annotated[str, Field(max_length=200)] | None = None
    web_url: Annotated[str, Field(max_length=400)] | None = None
    web_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    web_host: str = "127.0.0.1"
    discord_client_secret: SecretStr | None = None

    @field_validator("discord_token")
    @classmethod
    def _check_token(cls, token: SecretStr) -> SecretStr:
        text = token.get_secret_value().removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]+", text):
            raise ValueError("holds a space or an odd character; copy it again from the portal")
        for pattern, name in _NOT_TOKENS.items():
            if re.fullmatch(pattern, text):
                raise ValueError(f"looks like the {name}; use Reset Token on the portal's Bot page")
        return SecretStr(text)

    @field_validator("database_url")
    @classmethod
    def _check_database(cls, url: str) -> str:
        if is_postgres(url):
            check_address(url)
            return url
        if "://" in url or url == ":memory:" or not url.isprintable():
            raise ValueError("must be a SQLite file's path, or start with postgresql://")
        return os.path.expanduser(url)  # noqa: PTH111  # Path's raises on an unknown user.

    @field_validator("discord_api_url", "discord_gateway_url", "privacy_policy_url", "web_url")
    @classmethod
    def _check_address(cls, url: str, setting: ValidationInfo) -> str:
        name, parts = setting.field_name, urlsplit(url)
        scheme = "ws" if name == "discord_gateway_url" else "http"
        if name == "web_url" and re.search(r"[?#@]", url):
            raise ValueError("must be a plain address, with no ?, # or @ in it")
        if re.search(r"\s", url):
            raise ValueError("must be an address with no spaces in it")
        if parts.scheme not in (scheme, f"{scheme}s") or not parts.hostname or parts.port == 0:
            raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
        return url if name == "privacy_policy_url" else url.rstrip("/")  # Others get paths added.

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shards(cls, ids: str) -> list[int]:
        words = ids.strip("[]").replace(",", " ").split()
        if not words or not all(word.isdecimal() for word in words):
            raise ValueError("must be whole numbers with commas between, like 0,1")
        return sorted(set(map(int, words)))

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT greater than every id")
        if bool(self.web_url) != bool(self.web_port):
            raise ValueError("The live table needs both WEB_URL and WEB_PORT, or neither")
        shares_host = self.web_host == self.metrics_host
        if self.web_url and shares_host and self.web_port == self.metrics_port:
            raise ValueError("WEB_PORT and METRICS_PORT must differ")
        if self.discord_client_secret and not self.web_url:
            raise ValueError("DISCORD_CLIENT_SECRET is for the Activity, which needs WEB_URL too")
        return self

    def require_token(self) -> str:
        if self.discord_token is None:
            raise HostError(f"DISCORD_TOKEN is not set. {why_no_token()}")
        return self.discord_token.get_secret_value()

    def masked(self) -> dict[str, str]:
        """Return every setting in force, fit to print."""
        return {
            name.upper(): "(not set)" if value is None else mask_passwords(str(value))
            for name, value in self
        }


def load_settings() -> Settings:
    """The environment wins over `.env`."""
    typed = read_dotenv() | {name.lower(): text for name, text in os.environ.items() if text}
    # Docker's `--env-file` and Windows' `set` both leave the quotes on.
    values = {name: text.strip().strip("\"'").strip() for name, text in typed.items()}
    try:
        return Settings.model_validate({name: text for name, text in values.items() if text})
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        name = f"{str(first['loc'][0]).upper()}: " if first["loc"] else ""
        raise HostError(f"{name}{first['msg'].removeprefix('Value error, ')}.") from None
