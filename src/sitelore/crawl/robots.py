"""Reads robots.txt as RFC 9309 says."""

import re

from protego import Protego

from sitelore.crawl.client import Response
from sitelore.crawl.failure import FetchError
from sitelore.crawl.settings import ROBOT_NAME
from sitelore.crawl.walls import refusal
from sitelore.model.outcome import Cause

ROBOTS_BYTES = 500 * 2**10  # the RFC asks that this much be read

_AGENT = re.compile(r"\s*user[ -]?agent\b[\s:]*([^#]*)", re.IGNORECASE)
_OURS = re.compile(rf"(?:^|[,*\s]){ROBOT_NAME}(?![a-z_-])", re.IGNORECASE)


def rules_in(response: Response | None) -> Protego:
    """A missing file allows everything. A server's error allows nothing, and is raised."""
    if response and response.status >= 500:
        outcome = refusal(response)
        if outcome and outcome.cause == Cause.BOT_WALL:
            raise FetchError(outcome.cause, outcome.detail)
        raise FetchError(Cause.HTTP_STATUS, str(response.status), "/robots.txt")
    data = response.content(ROBOTS_BYTES + 1) if response and response.status < 300 else b""
    if len(data) > ROBOTS_BYTES:  # a rule that is cut short says something else: "Allow: /"
        data = data[: max(map(data.rfind, b"\r\n")) + 1]
    return Protego.parse("\n".join(map(_plainly, data.decode("utf-8-sig", "replace").splitlines())))


def _plainly(line: str) -> str:
    """Protego would take "site" for our name, and would not take "sitelore/0.1"."""
    if not (agent := _AGENT.match(line)):
        return line
    name = ROBOT_NAME if _OURS.search(agent[1]) else "*" if agent[1].split()[:1] == ["*"] else "another"
    return f"User-agent: {name}"
