"""What the tags to paste need from the audit: a title, a description, and what to leave out."""

from sitelore.audit.declared import subjects_of
from sitelore.audit.identity_rules import has_sample_keywords, is_placeholder
from sitelore.audit.site import Site, owners_in
from sitelore.audit.support import absent, keyword_words
from sitelore.audit.tag_rules import missing_keywords
from sitelore.language.spelling import fold
from sitelore.model.audit import AuditSummary, Finding
from sitelore.model.profile import Profile
from sitelore.places import gazetteer

_TITLE_FAULTS = {"no-title", "vague-title", "stuffed-title", "missing-keywords"}
_DESCRIPTION_FAULTS = {"no-description", "misleading-description"}
_JSON_LD_FAULTS = {"broken-json-ld", "incomplete-json-ld"}
_LONGEST_TITLE = 65
_SUBJECTS = 4


def propose(site: Site, findings: list[Finding]) -> AuditSummary:
    home, profile = site.home, site.profile
    summary = AuditSummary(pages=len(site.pages), unprinted=_unprinted(site, findings))
    if home.key:
        return summary
    codes = {finding.code for finding in findings if finding.url == home.url}
    name = "" if profile.organisation.name in summary.unprinted else profile.organisation.name or ""
    needs_description = codes & _DESCRIPTION_FAULTS or is_placeholder(home.declared.description, home)
    if needs_description and home.declared.description:
        summary.unprinted += _keywords_of_the_description(site)
    if any(each.details.get("case") == "links" for each in findings):  # who put those in may have put more
        summary.unprinted += [each.text for each in profile.keywords if not site.names_the_trade(each.text)]
    keywords = (each.text for each in profile.keywords if each.text not in summary.unprinted)
    subjects = [text for text in keywords if fold(text) not in fold(name)]
    if codes & _TITLE_FAULTS:
        summary.title = _title(site, name, subjects)
    if needs_description:
        summary.description = _description(site, name, subjects)
    if profile.declared_keywords.verdict == "supported" and not any("keywords" in code for code in codes):
        summary.keywords = [] if has_sample_keywords(home) else list(home.declared.keywords)
    has_json_ld = codes & _JSON_LD_FAULTS or any(each.syntax == "json-ld" for each in owners_in(home))
    old = {
        "title": summary.title,  # an empty one would win over the new one
        "description": summary.description,
        "og:site_name": is_placeholder(home.declared.site_name, home),
        "json-ld": has_json_ld,
    }
    summary.old_tags = [*home.audit.old_tags, *(tag for tag, is_there in old.items() if is_there)]
    return summary


def proposals_by_code(profile: Profile) -> dict[str, str]:
    """The proposed title and description, under the codes of the findings that they answer."""
    audit = profile.audit or AuditSummary()
    return dict.fromkeys(_TITLE_FAULTS, audit.title) | dict.fromkeys(_DESCRIPTION_FAULTS, audit.description)


def _unprinted(site: Site, findings: list[Finding]) -> list[str]:
    """Markup alone is good enough for a site that prints nothing against it."""
    owner = site.profile.organisation
    values = [each.details["declared"] for each in findings if each.code == "markup-name-conflict"]
    if not site.printed_phones.isdisjoint(owner.phones):
        values += [phone for phone in owner.phones if phone not in site.printed_phones]
    if site.printed_addresses:
        values += [each.text for each in site.profile.addresses if each not in site.printed_addresses]
    return values


def _keywords_of_the_description(site: Site) -> list[str]:
    shown, language = subjects_of(site.pages), site.home.language
    texts = (keyword.text for keyword in site.profile.keywords)
    return [text for text in texts if absent(keyword_words(text, language), shown, language)]


def _title(site: Site, name: str, subjects: list[str]) -> str:
    """Such as "Пластиковые окна, Самара — Окна на Волге"."""
    town = _town(site, name)
    # A local firm's first keyword is its trade, but a newspaper's is only the news of the day.
    is_firm = site.profile.scope == "local" and site.profile.organisation.phones
    trades = list(filter(site.names_the_trade, subjects)) or (subjects if is_firm else [])
    if not name and any(missing_keywords(site)):  # the old title is a bare name
        name = site.home.declared.title
    name = name or (site.profile.site if site.home.url.startswith("http") else "")
    parts = [_capitalised(", ".join(filter(None, (trades[0], town)))), name] if trades else [name, town]
    title = " — ".join(filter(None, parts))
    return title if len(title) <= _LONGEST_TITLE or not name else name


def _description(site: Site, name: str, subjects: list[str]) -> str:
    """The page's own first sentences if they are on its subject, and else a list of what the owner does."""
    lead, language = site.home.audit.lead, site.home.language
    telling = keyword_words(name, language) | site.trade_words
    words = keyword_words(" ".join(subjects[:_SUBJECTS]), language) | telling
    found = words.keys() - absent(words, fold(lead), language)
    if len(found) > 1 and (found & telling.keys() or not telling):
        return lead
    listed = list(filter(site.names_the_trade, subjects)) or sorted(
        subjects, key=lambda text: " " not in text
    )
    parts = (": ".join(filter(None, (name, ", ".join(listed[:_SUBJECTS])))), _town(site, name))
    return " ".join(f"{_capitalised(part)}." for part in parts if part)


def _town(site: Site, name: str) -> str:
    places = site.profile.places
    town = site.name_of(gazetteer.place(places[0].geonameid)) if site.profile.scope == "local" else ""
    return "" if fold(town) in fold(name) else town


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
