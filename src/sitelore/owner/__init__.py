"""Whose a site is: the organisation's name, its contacts and its company numbers."""

from sitelore.location.site import Site
from sitelore.model.owner import Organisation
from sitelore.model.profile import Profile
from sitelore.owner.clues import find_owner_clues
from sitelore.owner.contacts import company_numbers, emails, social_profiles
from sitelore.owner.names import legal_name, usual_name
from sitelore.owner.phones import Phones
from sitelore.owner.spelling import name_key

__all__ = ["describe_owner", "find_owner_clues", "name_key"]


def describe_owner(profile: Profile, site: Site) -> Profile:
    name, name_evidence = usual_name(site)
    registered, registered_evidence = legal_name(site, name)
    seen = Phones(site, profile)
    phones = seen.ranked()
    seen.give_to_offices(next(iter(phones), None))
    valid, invalid = company_numbers(site, [each for each in (name, registered) if each])
    first = {number.scheme: number.value for number in reversed(valid)}
    profile.organisation = Organisation(
        name=name,
        legal_name=registered,
        phones=phones,
        emails=emails(site, name),
        social=social_profiles(site),
        identifiers=valid,
        invalid_identifiers=invalid,
        inn=first.get("ru.inn"),
        ogrn=first.get("ru.ogrn"),
        name_evidence=name_evidence,
        legal_name_evidence=registered_evidence,
    )
    return profile
