"""The one exception of the crawler."""

from sitelore.model.outcome import Cause, Outcome

_ADVICE = {
    Cause.NEEDS_JAVASCRIPT: " (--render loads it in a browser)",
    Cause.PRIVATE: " (--allow-private permits it)",
    Cause.PARTIAL: " (the next run tries again)",
}


class FetchError(Exception):
    def __init__(self, cause: Cause, detail: str = "", page: str = "") -> None:
        super().__init__(cause, detail)
        self.outcome = Outcome(cause, str(detail)[:200], page)


def advice(cause: Cause) -> str:
    """The way round a failure, where the user has one, to go at the end of its message."""
    return _ADVICE.get(cause, "")


def explained(outcome: Outcome) -> str:
    return f"{outcome}{advice(outcome.cause)}"
