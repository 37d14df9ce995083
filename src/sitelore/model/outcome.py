"""How the fetch of a live site ended."""

from enum import StrEnum

from msgspec import Struct

from sitelore.model.message import Message


class Cause(StrEnum):
    FETCHED = "fetched"
    PARTIAL = "partly fetched"  # a page that may have the answer failed, for a reason that may pass
    REDIRECTED = "redirected"  # to another site, which was fetched in its place
    NO_EVIDENCE = "no evidence"
    NEEDS_JAVASCRIPT = "needs JavaScript"
    BOT_WALL = "bot wall"
    ROBOTS = "blocked by robots"
    HTTP_STATUS = "HTTP status"
    NO_SUCH_HOST = "no such host"
    NO_CONNECTION = "no connection"
    TIMEOUT = "timeout"
    TLS = "TLS error"
    PROXY = "proxy error"
    PRIVATE = "private address"
    TOO_MANY_REDIRECTS = "too many redirects"
    TOO_LARGE = "too large"
    NOT_HTML = "not HTML"
    BAD_RESPONSE = "bad response"
    INVALID_URL = "invalid URL"


class Detail(StrEnum):
    """The particulars that are words. Others are a status code, a site or a media type."""

    DAMAGED = "damaged compression"
    NO_PROXY = "no connection to the proxy"
    NO_NAMES = "no name could be looked up"
    CERTIFICATE = "bad certificate"
    HANDSHAKE = "the handshake failed"
    NOT_HTTP = "not valid HTTP"
    BROKEN = "the connection broke"
    BROWSER = "the browser crashed or hung"
    EMPTY = "an empty answer"
    NOT_WEB = "a redirect to what is not an http or https URL"


class Outcome(Struct, frozen=True):
    cause: Cause
    detail: str = ""  # such as the status code, or the site that a redirect leads to
    page: str = ""  # the path that failed, if it is not the home page

    def __str__(self) -> str:
        where = f" on {self.page}" if self.page else ""
        return f"{self.cause}: {self.detail}{where}" if self.detail else str(self.cause)

    @property
    def message(self) -> Message:
        if self.page:
            return Message.of("outcome-page", cause=self.cause, detail=self.detail, page=self.page)
        if self.detail:
            return Message.of("outcome-detail", cause=self.cause, detail=self.detail)
        return Message.of("outcome", cause=self.cause)

    @property
    def failed(self) -> bool:
        return self.cause not in (Cause.FETCHED, Cause.PARTIAL, Cause.REDIRECTED, Cause.NO_EVIDENCE)

    @property
    def is_partial(self) -> bool:
        return self.cause == Cause.PARTIAL

    @property
    def may_pass(self) -> bool:
        """Whether the failure may be the moment's or the network's, and not the site's."""
        if self.cause == Cause.HTTP_STATUS:
            return self.detail.startswith(("5", "408", "429"))
        return self.cause in _PASSING

    @property
    def is_gone(self) -> bool:
        """Whether the server says that there is no such page."""
        return self.cause == Cause.HTTP_STATUS and self.detail in ("404", "410")

    def in_view_of(self, reason: Message | None) -> "Outcome":
        """The judge alone says that a site needs JavaScript, as its reason for giving no place."""
        return Outcome(Cause.NEEDS_JAVASCRIPT) if reason == Message("needs-javascript") else self

    def judged(self, has_place: bool) -> "Outcome":
        """The outcome once the pages have been judged."""
        return Outcome(Cause.NO_EVIDENCE) if self.cause == Cause.FETCHED and not has_place else self


_PASSING = (
    Cause.PARTIAL,
    Cause.NO_SUCH_HOST,
    Cause.NO_CONNECTION,
    Cause.TIMEOUT,
    Cause.PROXY,
    Cause.BAD_RESPONSE,
)
