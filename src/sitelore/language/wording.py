"""Puts messages into words. A language's catalogue is the TOML files in its pack's folder `wording`."""

import tomllib
from functools import cache, cached_property
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from sitelore import packs
from sitelore.model.audience import Audience
from sitelore.model.errors import SiteloreError
from sitelore.model.message import LIST_SEPARATOR, Message
from sitelore.model.profile import Evidence, Profile

if TYPE_CHECKING:
    from babel import Locale

Verdict = TypeVar("Verdict", Profile, Audience)
Error = TypeVar("Error", bound=SiteloreError)
DEFAULT_LANGUAGE = packs.COMMON_LANGUAGE  # of the stored profiles, and of whatever another catalogue lacks


class Wording(Formatter):
    def __init__(self, language: str) -> None:
        self.language = language
        self._files = sorted(packs.language(language).folder.glob("wording/*.toml"))
        self._tables: dict[str, dict[str, Any]] = {}

    def table(self, name: str) -> dict[str, Any]:
        """Files are read only as far as the one that has the table: a scan never needs the web page's."""
        if name not in self._tables:
            files = map(_load, self._files)
            own: dict[str, Any] = next((tables[name] for tables in files if name in tables), {})
            default = {} if self.language == DEFAULT_LANGUAGE else wording().table(name)
            self._tables[name] = default | own
        return self._tables[name]

    def __call__(self, key: str, /, **values: object) -> str:
        """The text under "table.name", with the values put in."""
        table, _, name = key.partition(".")
        return self.vformat(self.table(table)[name], (), values)

    def message(self, message: Message) -> str:
        return self(message.code if "." in message.code else f"messages.{message.code}", **message.params)

    def term(self, name: str, table: str) -> str:
        """The word for a value of the model. One that the table lacks stands as it is."""
        return str(self.table(table).get(name, name))

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "or":
            return f" {self('language.or')} ".join(value.split(LIST_SEPARATOR))
        if format_spec:
            return ", ".join(self.term(each, format_spec) for each in value.split(LIST_SEPARATOR))
        return str(value)

    def number(self, value: float, digits: int = 0) -> str:
        from babel.numbers import format_decimal

        return format_decimal(value, "#,##0." + "0" * digits if digits else "#,##0", self._locale)

    def percent(self, share: float) -> str:
        return f"{self.number(100 * share, 1 if 0 < share < 0.095 else 0)}%"

    def count(self, noun: str, number: int) -> str:
        forms = self.table("nouns")[noun]
        form = forms.get(self._locale.plural_form(number), forms["other"])
        return f"{self.number(number)}\N{NO-BREAK SPACE}{form}"

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale(self.language)


@cache
def wording(language: str = DEFAULT_LANGUAGE) -> Wording:
    return Wording(language)


def languages_that_word(topic: str) -> tuple[str, ...]:
    """Those whose catalogue has this file: "web", "audit"."""
    return tuple(each.code for each in packs.languages(f"wording/{topic}"))


def with_reason(verdict: Verdict, reason: Message | None) -> Verdict:
    return replace(verdict, reason=reason and wording().message(reason), reason_code=reason)


def with_note(profile: Profile, note: Message) -> Profile:
    notes, codes = [*profile.notes, wording().message(note)], [*profile.note_codes, note]
    return replace(profile, notes=notes, note_codes=codes)


def worded_evidence(kind: str, quote: Message, date: str) -> Evidence:
    return Evidence(kind, wording().message(quote), date=date, quote_code=quote)


def worded_error(kind: type[Error], code: str, **params: object) -> Error:
    message = Message.of(code, **params)
    error = kind(wording().message(message))
    error.message = message
    return error


@cache
def _load(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8"))
