"""The one exception of the crawler."""

from sitelore.model.outcome import Cause, Outcome


class FetchError(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.outcome = Outcome(cause, detail[:200])


def explained(outcome: Outcome) -> str:
    """The outcome, with the way round it where the user has one."""
    return f"{outcome} (--allow-private permits it)" if outcome.cause == Cause.PRIVATE else str(outcome)
