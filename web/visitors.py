"""A browser that has shown no pass is known only by its headers, and is answered from those."""

from aiohttp import web

from bot.text.language import Language, language


def language_of(request: web.Request) -> Language:
    first = request.headers.get("Accept-Language", "").split(",")[0]
    return language(first.partition(";")[0].strip())


def refusal(request: web.Request, status: int, words: str) -> web.Response:
    return web.json_response({"refusal": language_of(request)(words)}, status=status)
