"""What a run writes down about itself."""

from msgspec import Struct, field

from sitelore.model.summary import Summary
from sitelore.model.visits import Shares
from sitelore.store.rows import Home


class Receipt(Struct, kw_only=True):
    """Says that a shard is finished."""

    input: str
    size: int  # of its file of facts
    summary: Summary
    homes: list[Home]  # the newest of each site, which tell the aliases


class Manifest(Struct, kw_only=True):
    """The last run that came to its end. Until one has, it only marks the folder as a scan's."""

    facts: list[str] = []
    chosen: list[str] = []  # the files of the pages that were read for the profiles
    context: str | None = None
    baseline: Shares = {}  # that the visits were judged against
    profiles: list[str] = []
    summary: Summary = field(default_factory=Summary)
