"""What a rule is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from sitelore.audit.declared import judge_tags
from sitelore.audit.support import Words, keyword_words
from sitelore.document.urls import may_be_a_page, page_key, site_key
from sitelore.location.roles import PageRole, role_of
from sitelore.model.clues import Cue
from sitelore.model.document import Entity, Link
from sitelore.model.facts import PageFacts
from sitelore.model.place import Place
from sitelore.model.profile import Profile, SiteAddress
from sitelore.places import gazetteer

NOT_OWN = Cue.FORMER | Cue.THIRD_PARTY | Cue.LISTING
_LISTED = 10
_CONTACT_DEPTH = 3  # as in /en/about/contacts
_SURE_TRADE = 0.6


class Site:
    def __init__(
        self,
        profile: Profile,
        pages: Sequence[PageFacts],
        dead_pages: frozenset[str] = frozenset(),
        earlier_pages: Sequence[PageFacts] = (),
    ) -> None:
        self.profile = profile
        self.home = pages[0]
        self.tags = judge_tags(pages)
        self.pages = pages
        self.read = {page.key for page in pages}
        self.dead_pages = dead_pages - self.read
        self.earlier_pages = earlier_pages

    @cached_property
    def home_links(self) -> dict[str, Link]:
        """By the keys of their targets."""
        return {page_key(link.url): link for link in self.home.links}

    def is_contact_page(self, key: str) -> bool:
        """Whether the home page links to it as one."""
        link = self.home_links.get(key)
        role = link and may_be_a_page(key) and role_of(key, link.text, language=self.home.language)
        return role == PageRole.CONTACT

    def is_own(self, page: PageFacts) -> bool:
        """Whether it is the home page or a contact page. Markup and maps elsewhere may be someone else's."""
        return not page.key or self.is_contact_page(page.key)

    @cached_property
    def printed_phones(self) -> set[str]:
        codes = (code for page in self.pages for code in page.clues.codes)
        return {code.value for code in codes if code.kind == "phone" and code.block >= 0}

    @cached_property
    def trade_words(self) -> Words:
        """Those that decided the owner's industry, if it is fairly sure."""
        industry = self.profile.industry
        is_sure = industry and industry.confidence >= _SURE_TRADE
        return keyword_words(" ".join(industry.words), self.home.language) if industry and is_sure else {}

    def names_the_trade(self, phrase: str) -> bool:
        return not self.trade_words.keys().isdisjoint(keyword_words(phrase, self.home.language))

    def is_unread(self, url: str) -> bool:
        """Whether it is a page of this site of which nothing is known."""
        key = page_key(url)
        return site_key(url) == self.profile.site and key not in self.read and key not in self.dead_pages

    @cached_property
    def printed_addresses(self) -> list[SiteAddress]:
        """The owner's, without those that only markup gives."""
        found = {
            (clue.address.street, clue.address.house) for page in self.pages for clue in page.clues.addresses
        }
        return [address for address in self.profile.addresses if (address.street, address.house) in found]

    @cached_property
    def printed_places(self) -> list[Place]:
        ids = (address.geonameid for address in self.printed_addresses if not address.city_inferred)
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
        """Whether the page that may say where the owner is was not read."""
        if self.home.key or (self.profile.outcome and self.profile.outcome.is_partial):
            return True
        if any(self.is_contact_page(page.key) for page in self.pages if page.contact):
            return False
        unread = self.home_links.keys() - self.read - self.dead_pages
        return any(self.is_contact_page(key) for key in unread if key.count("/") <= _CONTACT_DEPTH)

    def name_of(self, place: Place) -> str:
        return gazetteer.name_in(place, self.profile.language or "")


# The detail "case" chooses among the wordings of one rule.
Fault = tuple[PageFacts, dict[str, str]]  # a page, and the details that the wording quotes
Rule = Callable[[Site], Iterable[Fault]]
SYNTAXES = {"json-ld": "JSON-LD", "microdata": "Microdata", "hcard": "hCard"}


def owners_in(page: PageFacts) -> list[Entity]:
    """What the page's markup says of the owner."""
    return [
        each for each in page.declared.entities if each.is_owner and each.type not in ("WebSite", "Place")
    ]


def listing(items: Sequence[str]) -> str:
    more = f" (+{len(items) - _LISTED})" if len(items) > _LISTED else ""
    return ", ".join(item if len(item) <= 80 else f"{item[:80]}…" for item in items[:_LISTED]) + more
