"""The page's files are held compressed, under a name that changes when any of them does."""

import gzip
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from bot.errors import HostError
from render.sketch import font_file
from web.sheet import card_sheet
from web.visitors import language_of
from web.words import ACTIVITY_FAILED, FAILED

SDK = "discord-sdk.js"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_PAGE = files("web") / "page"


def has_sdk() -> bool:
    return (_PAGE / SDK).is_file()


def require_sdk() -> None:
    if not has_sdk():
        raise HostError(
            "DISCORD_CLIENT_SECRET turns on the Activity, which needs Discord's SDK. "
            "Run `make activity` in the checkout, or unset it."
        )


class Assets:
    def __init__(self) -> None:
        served = (file for file in _PAGE.iterdir() if PurePath(file.name).suffix in _TYPES)
        contents = {file.name: file.read_bytes() for file in served}
        contents |= {"cards.svg": card_sheet().encode(), "lettering.ttf": font_file()}
        self.version = sha256(b"".join(sorted(contents.values()))).hexdigest()[:12]
        self._index = (_PAGE / "index.html").read_text("utf-8").replace("VERSION", self.version)
        self._packed = {name: gzip.compress(content) for name, content in contents.items()}

    async def index(self, request: web.Request) -> web.Response:
        failed = language_of(request)(ACTIVITY_FAILED if "frame_id" in request.query else FAILED)
        page = self._index.replace("FAILED", escape(failed))
        return web.Response(text=page, content_type="text/html")

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if (body := self._packed.get(name)) is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, headers=headers, content_type=_TYPES[PurePath(name).suffix])
