"""English readings, from the usual tag of each word in Brill's lexicon, which TextBlob ships."""

import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import islice

import wordfreq

from sitelore.language.lexicon import ANY_CELL, COMPOUND, Kind, Reading
from tools.lexicons import Entry

FORMS = 100_000
NOUN = Reading(Kind.NOUN, ANY_CELL, COMPOUND, ANY_CELL | COMPOUND)
NAME = Reading(Kind.NAME, ANY_CELL, COMPOUND, ANY_CELL | COMPOUND)
BY_TAG = {
    "NN": NOUN,
    "FW": NOUN,
    "NNS": Reading(Kind.NOUN, ANY_CELL, 0, ANY_CELL | COMPOUND),
    "NNP": NAME,
    "NNPS": NAME,
    "JJ": Reading(Kind.ADJECTIVE, 0, ANY_CELL, ANY_CELL),
    "VBN": Reading(Kind.PARTICIPLE, 0, ANY_CELL, ANY_CELL),
    "VBG": Reading(Kind.PARTICIPLE, ANY_CELL, COMPOUND, ANY_CELL | COMPOUND),
}


def entries() -> Iterator[Entry]:
    lines = (files("textblob") / "en/en-lexicon.txt").read_text("utf-8").splitlines()
    tags = dict(line.split()[:2] for line in lines if not line.startswith(";;;"))
    for form, frequency in islice(wordfreq.get_frequency_dict("en").items(), FORMS):
        tag = tags.get(form) or tags.get(form.title()) or tags.get(form.upper())
        if tag == "NNS" and not re.search("(?<!ic)s$", form):  # "data" and "physics" modify as singulars do
            tag = "NN"
        if tag and form.isalpha():
            yield form, frequency, BY_TAG.get(tag, Reading())
