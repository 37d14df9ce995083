"""Knows the answers that are no content: errors, bot walls, and pages that are empty without scripts."""

import re

from sitelore.crawl.client import Response
from sitelore.crawl.failure import FetchError
from sitelore.document import decode
from sitelore.language.phrasebook import phrasebook
from sitelore.model.document import EMPTY_PAGE
from sitelore.model.facts import Reading
from sitelore.model.outcome import Cause, Outcome

_WALL_STATUSES = (202, 401, 403, 405, 429, 498, 503)
_WALL_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-datadome")
_WALL_SCRIPTS = re.compile(
    rb"_cf_chl_|ddos-guard|/__qrator/|_Incapsula_Resource|captcha-delivery|sgcaptcha|showcaptcha|px-captcha",
    re.IGNORECASE,
)
_TAG = re.compile(r"<[^<>]*>")
_BYTES_READ = 32 * 2**10
_WALL_LENGTH = 800  # a page with more text or links has content, whatever else it says
_WALL_LINKS = 2


def refusal(response: Response) -> Outcome | None:
    """Why the response is no success, if it is not."""
    if response.status in (200, 203):
        return None
    is_wall = response.status in _WALL_STATUSES and _is_wall(response)
    return Outcome(Cause.BOT_WALL if is_wall else Cause.HTTP_STATUS, str(response.status))


def is_wall_page(reading: Reading, html: bytes) -> bool:
    """Whether a page that came with status 200 is a challenge and not the site."""
    facts = reading.facts
    if facts.length > _WALL_LENGTH or len(facts.links) > _WALL_LINKS or facts.clues.addresses:
        return False
    return _speaks_of_robots(f"{facts.declared.title}\n{reading.text[: facts.length]}") or bool(
        _WALL_SCRIPTS.search(html)
    )


def is_empty(reading: Reading) -> bool:
    clues = reading.facts.clues
    return reading.facts.length < EMPTY_PAGE and not (clues.addresses or clues.codes)


def _is_wall(response: Response) -> bool:
    if any(name in response.headers for name in _WALL_HEADERS):
        return True
    try:
        html = response.content(_BYTES_READ)
    except FetchError:
        return False
    return bool(_WALL_SCRIPTS.search(html)) or _speaks_of_robots(_TAG.sub(" ", decode(html)))


def _speaks_of_robots(text: str) -> bool:
    return bool(phrasebook("crawl/bot_walls").labels(text))  # of any language: a wall is not in the site's
