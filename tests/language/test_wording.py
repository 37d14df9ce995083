import re
import tomllib

import pytest

from sitelore.language.wording import wording
from sitelore.model.message import Message
from sitelore.model.outcome import Cause, Detail, Outcome
from sitelore.packs.pack import ROOT


def shape(file):
    tables = tomllib.loads(file.read_text("utf-8"))
    return {(n, k): set(re.findall(r"{\w[\w:]*}", str(v))) for n, t in tables.items() for k, v in t.items()}


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("languages/*/wording/*.toml")), ids=lambda f: "/".join(f.parts[-3:])
)
def test_a_catalogue_has_the_keys_and_parameters_of_the_english_one(file):
    assert shape(file) == shape(ROOT / "languages/en/wording" / file.name)


@pytest.mark.parametrize("detail", Detail)
def test_an_outcome_is_worded_whole(detail):
    outcome = Outcome(Cause.TIMEOUT, detail)
    assert wording().message(outcome.message) == str(outcome)
    assert not re.search("[a-z]", wording("ru").message(outcome.message))


def test_a_pages_words_stay_as_they_are():
    message = Message.of("no-city", address="near {0}: no evidence")
    assert wording("ru").message(message).endswith(": near {0}: no evidence")


def test_a_list_is_joined_in_the_language():
    message = Message.of("weak-evidence", places=["Омск", "Томск"])
    assert wording().message(message).endswith("too little for Омск or Томск")
    assert "Омск или Томск" in wording("ru").message(message)


def test_a_language_with_no_catalogue_speaks_english():
    assert wording("xx").message(Message("no-pages")) == "no pages"


@pytest.mark.parametrize(
    ("number", "text"),
    [(1, "1 сайт"), (3, "3 сайта"), (11, "11 сайтов"), (112, "112 сайтов"), (1021, "1 021 сайт")],
)
def test_russian_plurals(number, text):
    assert wording("ru").count("site", number).split() == text.split()
