"""Keywords, and the counts that they are ranked from."""

from msgspec import Struct

# Where a term stands when it is in no block. Both index a list from its end.
IN_TITLE = -1
IN_DESCRIPTION = -2


class Keyword(Struct, frozen=True):
    text: str
    weight: float  # above 0 and at most 1; comparable within one list


class PageTerms(Struct, frozen=True, array_like=True, gc=False):
    """A page's most telling noun phrases, as it writes them."""

    phrases: tuple[tuple[str, bool], ...] = ()  # each with whether the word before governs its case
    blocks: tuple[tuple[int, ...], ...] = ()  # for each phrase, the block of each mention
    whole: tuple[int, ...] = ()  # for each phrase, how many of those are not a part of a longer one
