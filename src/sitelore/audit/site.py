"""What a rule is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from sitelore.audit.declared import judge_tags
from sitelore.document.urls import may_be_a_page, page_key
from sitelore.location.roles import PageRole, role_of
from sitelore.model.facts import PageFacts
from sitelore.model.place import Place
from sitelore.model.profile import Profile
from sitelore.places import gazetteer

_LISTED = 10


class Site:
    def __init__(self, profile: Profile, pages: Sequence[PageFacts]) -> None:
        self.profile = profile
        self.home = pages[0]
        self.tags = judge_tags(pages)
        self.pages = pages

    @cached_property
    def printed_places(self) -> list[Place]:
        """Where the owner's addresses are, without those that only markup gives."""
        clues = [clue for page in self.pages for clue in page.clues.addresses]
        quotes = {clue.quote for clue in clues}
        named = {geonameid for clue in clues for geonameid in clue.address.places}
        ids = (
            address.geonameid
            for address in self.profile.addresses
            if address.text in quotes or address.geonameid in named
        )
        return [gazetteer.place(geonameid) for geonameid in dict.fromkeys(ids) if geonameid]

    @cached_property
    def possible_places(self) -> list[Place]:
        """Those, and their namesakes: a tag that names one may be right where the verdict is wrong."""
        printed = {place.geonameid for place in self.printed_places}
        names = {
            address.city
            for address in self.profile.addresses
            if address.city and address.geonameid in printed
        }
        countries = {place.country for place in self.printed_places}
        namesakes = (place for name in sorted(names) for place in gazetteer.lookup(name))
        return [*self.printed_places, *(place for place in namesakes if place.country in countries)]

    @cached_property
    def may_hide_contacts(self) -> bool:
        """Whether a page that may say where the owner is was not read."""
        read = {page.key for page in self.pages}
        linked = ((page_key(link.url), link.text) for link in self.home.links)
        unread = (role_of(key, text) for key, text in linked if key not in read and may_be_a_page(key))
        is_partial = self.profile.outcome and self.profile.outcome.is_partial
        return bool(is_partial or self.home.key) or PageRole.CONTACT in unread

    def name_of(self, place: Place) -> str:
        return gazetteer.name_in(place, self.profile.language or "")


Fault = tuple[PageFacts, dict[str, str]]  # a page, and the details that the wording quotes
Rule = Callable[[Site], Iterable[Fault]]


def listing(items: Sequence[str]) -> str:
    more = f" (+{len(items) - _LISTED})" if len(items) > _LISTED else ""
    return ", ".join(item if len(item) <= 80 else f"{item[:80]}…" for item in items[:_LISTED]) + more
