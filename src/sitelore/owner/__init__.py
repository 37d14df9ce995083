"""Whose a site is: the organisation's name, its contacts and its company numbers."""

import re
from collections import Counter

from sitelore.location.roles import OWNER_ROLES
from sitelore.location.site import Site
from sitelore.location.surroundings import all_cues
from sitelore.location.votes import own_codes
from sitelore.model.clues import Clues, Cue
from sitelore.model.document import Document
from sitelore.model.owner import Organisation, OwnerClues
from sitelore.model.profile import Profile

_MAX_CONTACTS = 10
_LIKELY_OWN = 0.5
_QUOTED = re.compile(r"[«\"“]([^»\"”]{2,50})[»\"”]")


def describe_owner(profile: Profile, site: Site) -> Profile:
    codes = own_codes(site)

    def own(kind: str) -> list[str]:
        values = (
            code.value for code, _, ownership in codes if code.kind == kind and ownership >= _LIKELY_OWN
        )
        return list(values)[:_MAX_CONTACTS]

    profile.organisation = Organisation(
        name=_name(site),
        phones=own("phone"),
        emails=own("email"),
        inn=next(iter(own("inn")), None),
        ogrn=next(iter(own("ogrn")), None),
    )
    return profile


def _name(site: Site) -> str | None:
    """A name with a legal form where the site speaks of itself; else what its tags call it."""
    scores: Counter[str] = Counter()
    for page, role in site.pages:
        for position, (name, block) in enumerate(page.clues.organisations):
            if site.is_named_in(name):
                scores[name] += 3
            elif all_cues(name) & (Cue.THIRD_PARTY | Cue.PROVIDER):
                continue
            if site.in_frame(page, block) or (role in OWNER_ROLES and not position):
                scores[name] += 2
    if scores and (best := scores.most_common(1)[0])[1] >= 2:
        return best[0]
    declared = site.home.declared
    marked_up = (entity.name for entity in declared.entities if entity.is_owner and entity.name)
    quoted = _QUOTED.search(declared.title)
    return next(marked_up, None) or declared.site_name or (quoted[1] if quoted else None)


def find_owner_clues(document: Document, clues: Clues) -> OwnerClues:
    return OwnerClues()
