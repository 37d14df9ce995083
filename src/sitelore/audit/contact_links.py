"""Finds the call and mail links of a page that do not do what their text says."""

import re
from functools import lru_cache
from urllib.parse import unquote

from sitelore import packs
from sitelore.document.layout import tidy, unescape
from sitelore.document.urls import site_key
from sitelore.model.audit import ContactLink
from sitelore.model.document import Document
from sitelore.owner.spelling import mail_domain
from sitelore.places.phones import find_phones

_MAX_FAULTS = 5
_MAX_TEXT = 120
_STARTS = frozenset(("tel:", "Tel:", "TEL:", "call", "phon", "mail", "Mail", "MAIL"))
_MAILBOX = re.compile(r"[\w.+-]{1,64}@(?:[\w-]+\.)+[^\W\d_][\w-]+")
# Not one that ends in letters or stars: 1-800-555-HELP, or a number that is shown on a click.
_PRINTED_NUMBER = re.compile(r"\+?\d(?:[ ().‐‑‒–—−/-]{0,4}+\d){5,}+(?!-[^\W\d]|[ -]?[*…Xx]|\.\.)")
_LOCAL = re.compile(r"\d-\d\d-\d\d$|\d{3}-\d{4}$")
_NUMBER_AS_LINK = re.compile(r"(?:\+|phone: ?\+?)[\d ().-]{7,}")
_SPELT_AT = re.compile(r" ?[(\[]at[)\]] ?")
_NO_MAILBOX = re.compile(r"#|undefined|null|[\w.-]+@[\w-]*|(?:https?://)?[a-z\d.-]+\.[a-z]+/?")
_NO_NUMBER = re.compile(r"\d\d?\.\d\d ?[-–—] ?\d\d?\.\d\d|\d\d?\.\d\d?\.\d{4}|\d{4} ?[-–—] ?(?:19|20)\d\d")
_GLUED_LABEL = re.compile(r"(?<=[a-z])[A-Z][a-z-]+$")  # for screen readers, right after the address
_EXTENSION = re.compile(r"(?<=\d)\s*(?:[;,#]|[^\W\d])")
_SAMPLE_NUMBER = re.compile(r"0{7}$|1234567|(\d)\1{8}")
_TEMPLATE = re.compile(r"[{$]")  # a script fills it in
_COMPARED_DIGITS = 9  # before these stand the country's code or a trunk prefix, which may differ


def faulty_links(document: Document) -> tuple[ContactLink, ...]:
    anchors = {
        each: None
        for each in document.raw.anchors
        if each[0][:4] in _STARTS or "@" in each[1] or each[0][:1] == "+"
    }
    faults = filter(None, (_examine(href, text, document.language) for href, text in anchors))
    return tuple(sorted(dict.fromkeys(faults), key=lambda link: link.fault == "blind"))[:_MAX_FAULTS]


def digits_of(number: str) -> str:
    return "".join(filter(str.isdigit, number.replace("(0)", "")))


def is_sample_number(number: str) -> bool:
    return _SAMPLE_NUMBER.search(digits_of(number)) is not None


@lru_cache(maxsize=1024)
def _examine(href: str, text: str, language: str) -> ContactLink | None:
    href, text = tidy(unquote(unescape(href[:500]))), tidy(unescape(text[:500]))
    scheme, _, target = href.partition(":")
    if _TEMPLATE.search(href):
        return None
    if scheme.lower() in ("tel", "callto"):
        fault = _call_fault(target.strip(" /"), text, language)
    elif scheme.lower() == "mailto":
        fault = _mail_fault(target.lower(), _GLUED_LABEL.sub("", text).lower(), language)
    elif _MAILBOX.fullmatch(text):
        fault = "no-scheme" if href.rpartition(":")[2].strip("/") == text else ""
    else:
        fault = "no-tel" if _NUMBER_AS_LINK.fullmatch(href) else ""
    return ContactLink(fault, href[:_MAX_TEXT], text[:_MAX_TEXT]) if fault else None


def _call_fault(target: str, text: str, language: str) -> str:
    number, printed = _EXTENSION.split(target)[0], _numbers_in(text)
    if not digits_of(number):  # letters are an account's name
        return "empty" if printed or (text and not any(map(str.isalpha, target))) else ""
    if printed and not any(_is_same_number(number, each) for each in printed):
        return "other-number"
    if is_sample_number(number):
        return "sample"
    if _is_spoilt(number, printed, language):
        return "undiallable"
    return "" if any(map(str.isdigit, text)) else "blind"


def _numbers_in(text: str) -> list[str]:
    """Among words, a few digits are as likely a price, a house or opening hours."""
    numbers = _PRINTED_NUMBER.findall(_NO_NUMBER.sub("|", text))
    if not any(map(str.isalpha, text)):
        return numbers
    return [each for each in numbers if len(digits_of(each)) >= _COMPARED_DIGITS or _LOCAL.search(each)]


def _is_same_number(dialled: str, printed: str) -> bool:
    """The printed digits may go on, with an extension or a second number."""
    if dialled[0] == printed[0] == "+" and digits_of(dialled)[:2] != digits_of(printed)[:2]:
        return False
    dialled, printed = (digits_of(each).lstrip("08") for each in (dialled, printed))  # the trunk prefixes
    return dialled[-min(_COMPARED_DIGITS, len(printed)) :] in printed


def _is_spoilt(number: str, printed: list[str], language: str) -> bool:
    """Whether it is no number, but would be one without its plus, or with the digits that the text adds."""
    digits = digits_of(number)
    meant = [each for each in printed if digits in digits_of(each)[:-1]] + [digits] * (number[0] == "+")
    for country in packs.language(language).countries if meant else ():
        if find_phones(number, country):
            break
        if any(find_phones(each, country) for each in meant):
            return True
    return False


def _mail_fault(target: str, text: str, language: str) -> str:
    if not target.strip():  # with a subject alone, it is a button that shares the page
        return "empty" if text else ""
    address = _SPELT_AT.sub("@", target.partition("?")[0]).strip()
    written, printed = _MAILBOX.findall(address), _MAILBOX.findall(_SPELT_AT.sub("@", text))
    if not written:  # a script may decode a cipher
        return "empty" if _NO_MAILBOX.fullmatch(address) else ""
    if printed and not any(_plain(a).endswith(_plain(b)) for a in printed for b in written):
        return "other-mailbox"
    samples = packs.labelled("owner/words", "sample_mail", language=language)
    return "sample" if mail_domain(written[0]) in samples else ""


def _plain(address: str) -> str:
    mailbox, _, domain = address.partition("@")
    return f"{mailbox}@{site_key(domain)}"
