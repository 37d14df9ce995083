"""Fills the templates. All text is escaped, and only a web URL becomes a link."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sitelore.audit import coverage, describe
from sitelore.crawl import can_render
from sitelore.export.tags import advice
from sitelore.industry import section_of, title
from sitelore.language.wording import DEFAULT_LANGUAGE, languages_that_word, wording
from sitelore.web import atlas
from sitelore.web.refusal import said, told
from sitelore.web.security import MAX_LIST_BYTES, MAX_VISITS_BYTES, TILE_SERVER, access_of

LANGUAGES = languages_that_word("web")
_WEB_URL = re.compile(r"https?://[^\s/\\]", re.IGNORECASE)
_STARTS_WITH_A_NAME = re.compile(r"[^:]*\w\.\w+: ")  # of a file or a host
_A_YEAR = 365 * 24 * 3600


def choose_language(*wishes: str | None) -> str:
    """The first known language among the wishes, each a code or an Accept-Language header."""
    codes = (part.strip()[:2].lower() for wish in wishes if wish for part in wish.split(","))
    return next((code for code in codes if code in LANGUAGES), DEFAULT_LANGUAGE)


def language_of(request: Request) -> str:
    asked, kept = request.query_params.get("lang"), request.cookies.get("sitelore_lang")
    return choose_language(asked, kept, request.headers.get("accept-language"))


def render(request: Request, view: str, /, *, status: int = 200, **values: Any) -> HTMLResponse:
    language = language_of(request)
    template = _environment(language).get_template(f"{view}.html")
    page = template.render(view=view, access=access_of(request), query=partial(_query, request), **values)
    response = HTMLResponse(page, status)
    if "lang" in request.query_params:
        response.set_cookie("sitelore_lang", language, max_age=_A_YEAR, httponly=True)
    return response


def paged(page: int, total: int, size: int) -> tuple[int, int]:
    """The nearest page that there is, and how many there are."""
    pages = max(1, -(-total // size))
    return max(1, min(page, pages)), pages


def web_url(url: str | None) -> str | None:
    """None for javascript:, file:, data: and whatever else a scanned page may have given."""
    return url if url and _WEB_URL.match(url) else None


def short_url(url: str) -> str:
    """A URL to be read. Of a saved file only the name is told, and not where it lies on the server."""
    return unquote(url.partition("://")[2]).rstrip("/") if web_url(url) else unquote(url).rpartition("/")[2]


def sentence(text: str) -> str:
    first = text[:1] if _STARTS_WITH_A_NAME.match(text) else text[:1].upper()
    return f"{first}{text[1:].removesuffix('.')}."


def site_path(site: str) -> str:
    return f"/sites/{quote(site, safe='')}"


def marked(text: str, highlights: list[tuple[int, int]]) -> Iterator[tuple[str, str]]:
    """The text as pairs: a plain run, and the highlighted one after it."""
    done = 0
    for start, end in highlights:
        yield text[done:start], text[start:end]
        done = end
    yield text[done:], ""


def _query(request: Request, **changes: object) -> str:
    """The request's query string with some values changed. None removes one."""
    values = {**request.query_params, "lang": None, **changes}
    return "?" + urlencode({name: value for name, value in values.items() if value is not None})


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    environment.globals.update(
        t=wording(language),
        languages=list(map(wording, LANGUAGES)),
        tiles=TILE_SERVER,
        can_render=can_render,
        default_language=DEFAULT_LANGUAGE,
        max_list_bytes=MAX_LIST_BYTES,
        max_visits_bytes=MAX_VISITS_BYTES,
    )
    environment.filters.update(web_url=web_url, short_url=short_url, site_path=site_path)
    environment.filters.update(marked=marked, sentence=sentence, term=wording(language).term)
    environment.filters.update(
        place_name=partial(atlas.name, language=language),
        region_name=partial(atlas.region_name, language=language),
        typed_form=partial(atlas.typed_form, language=language),
        described=partial(describe, language=language),
        industry_title=partial(title, language=language),
        coverage=partial(coverage, language=language),
        advice=partial(advice, language=language),
        section=section_of,
        said=partial(said, words=wording(language)),
        told=partial(told, words=wording(language)),
    )
    return environment
