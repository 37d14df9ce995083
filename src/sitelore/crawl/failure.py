"""The one exception of the crawler."""

from sitelore.model.outcome import Cause, Outcome


class FetchError(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.outcome = Outcome(cause, detail[:200])
