"""The one exception of the crawler."""

from sitelore.model.outcome import Cause, Outcome


class FetchError(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.outcome = Outcome(cause, str(detail)[:200])


def advice(cause: Cause) -> str:
    """The way round a failure, where the user has one, to go at the end of its message."""
    return " (--allow-private permits it)" if cause == Cause.PRIVATE else ""


def explained(outcome: Outcome) -> str:
    return f"{outcome}{advice(outcome.cause)}"
