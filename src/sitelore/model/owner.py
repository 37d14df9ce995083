"""Whose a site is."""

from msgspec import Struct

from sitelore.model.evidence import Evidence


class Mention(Struct, frozen=True, array_like=True, gc=False):
    """A short text that may hold the owner's name."""

    source: str  # logo, copyright, credit, heading, top or prose
    text: str


class OwnerClues(Struct, omit_defaults=True):
    """What one page tells of its owner, besides its tags and the clues to its place."""

    mentions: list[Mention] = []
    social: list[str] = []  # the URLs of profiles that it links to
    strangers: list[str] = []  # the firms that it labels as someone else: a bank, a host, a studio


class Identifier(Struct, frozen=True):
    """A company or tax number."""

    scheme: str  # the country and the register, such as "ru.inn" or "de.vat"
    value: str  # without spaces and dots
    label: str = ""  # what its country calls the scheme, such as "ИНН"


class SocialProfile(Struct, frozen=True):
    network: str
    url: str


class Organisation(Struct, kw_only=True):
    name: str | None = None  # what people call it
    legal_name: str | None = None  # as registered, with its legal form
    phones: list[str] = []  # E.164, the main one first
    emails: list[str] = []
    social: list[SocialProfile] = []
    identifiers: list[Identifier] = []
    invalid_identifiers: list[Identifier] = []  # printed as the owner's, but their check digits fail
    inn: str | None = None
    ogrn: str | None = None
    name_evidence: list[Evidence] = []
    legal_name_evidence: list[Evidence] = []
