"""The page's wording, from wording/<language>.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("wording")
LANGUAGES = sorted(path.stem for path in _FOLDER.glob("*.toml"))


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self.tables: dict[str, Any] = tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))
        self._messages = [
            (re.compile(re.escape(english).replace(r"\{\}", "(.*?)"), re.DOTALL), translation)
            for english, translation in self.tables["messages"].items()
        ]

    def __call__(self, key: str, **values: object) -> str:
        """The text under "table.name", with the values put in."""
        table, _, name = key.partition(".")
        text: str = self.tables[table][name]
        return text.format_map(values)

    def term(self, name: str, table: str) -> str:
        """The word for a value of the model. One that the table lacks stands as it is."""
        return str(self.tables[table].get(name, name))

    def number(self, value: float, digits: int = 0) -> str:
        thousands, point = self.tables["numbers"]["marks"]
        return f"{value:,.{digits}f}".translate({ord(","): thousands, ord("."): point})

    def percent(self, share: float) -> str:
        return f"{self.number(100 * share, 1 if 0 < share < 0.095 else 0)}%"

    def count(self, noun: str, number: int) -> str:
        """A noun's forms each come with a pattern that the number's digits must match."""
        forms = zip(self.tables["numbers"]["plurals"], self.tables["nouns"][noun], strict=True)
        form = next(form for digits, form in forms if re.search(digits, str(number)))
        return f"{self.number(number)}\N{NO-BREAK SPACE}{form}"

    def message(self, english: str) -> str:
        """A reason or a note, "cause: particulars", with each part translated if it is a known one."""
        for pattern, translation in self._messages:
            if match := pattern.fullmatch(english):
                return str(translation.format(*match.groups()))
        cause, colon, particulars = english.partition(": ")
        return f"{self.message(cause)}: {self.message(particulars)}" if colon else english


words = cache(Words)


def choose_language(*wishes: str | None) -> str:
    """The first known language among the wishes, each a code or an Accept-Language header."""
    codes = (part.strip()[:2].lower() for wish in wishes if wish for part in wish.split(","))
    return next((code for code in codes if code in LANGUAGES), "en")
