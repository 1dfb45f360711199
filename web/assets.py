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


class Assets:
    def __init__(self) -> None:
        page = files("web").joinpath("page")
        contents = {"cards.svg": card_sheet().encode(), "lettering.ttf": font_file()}
        for file in page.iterdir():
            if PurePath(file.name).suffix in _TYPES:
                contents[file.name] = file.read_bytes()
        self.version = sha256(b"".join(map(contents.__getitem__, sorted(contents)))).hexdigest()[
            :12
        ]
        self.has_sdk = SDK in contents
        self._index = (
            page.joinpath("index.html").read_text("utf-8").replace("VERSION", self.version)
        )
        self._packed = {name: gzip.compress(content) for name, content in contents.items()}

    def require_sdk(self) -> None:
        if not self.has_sdk:
            raise HostError(
                "DISCORD_CLIENT_SECRET turns on the Activity, which needs Discord's SDK. "
                "Run `make activity` in the checkout, or unset it."
            )

    async def index(self, request: web.Request) -> web.Response:
        failed = escape(
            language_of(request)(ACTIVITY_FAILED if "frame_id" in request.query else FAILED)
        )
        return web.Response(text=self._index.replace("FAILED", failed), content_type="text/html")

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._packed:
            raise web.HTTPNotFound
        body = self._packed[name]
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, headers=headers, content_type=_TYPES[PurePath(name).suffix])
