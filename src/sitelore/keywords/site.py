"""Ranks a site's keywords from the terms of its pages."""

from collections.abc import Sequence
from pathlib import Path

from sitelore.keywords.forms import is_in_doubt
from sitelore.keywords.phrases import Key
from sitelore.keywords.selection import select
from sitelore.keywords.subjects import Subjects
from sitelore.model.facts import PageFacts
from sitelore.model.keywords import Keyword
from sitelore.model.profile import Profile
from sitelore.scoring import Scorer, chance, read_scorers

WEIGHTS = Path(__file__).with_name("weights.toml")
SHORTLIST = 40
# Labels reward a lone word as they do its phrase, but to a reader the phrase says more.
_PHRASE_BONUS = 0.2
# A phrase takes its word's place if it has these shares of the word's evidence and of its chance.
_EVIDENCE_TO_REPLACE, _CHANCE_TO_REPLACE = 0.85, 0.8
_LEAST_WEIGHT = 0.001


def rank_site(pages: Sequence[PageFacts], profile: Profile | None = None, limit: int = 20) -> list[Keyword]:
    """The keywords of the pages together, the home page first. The best one weighs 1."""
    if not pages:
        return []
    subjects = Subjects(pages, profile or Profile(site=pages[0].site), max(SHORTLIST, 2 * limit))
    return rank_subjects(subjects, read_scorers(WEIGHTS), limit)


def rank_subjects(subjects: Subjects, scorers: dict[str, Scorer], limit: int) -> list[Keyword]:
    words, terms = word_scores(subjects, scorers["word"]), subjects.terms
    chances = {}
    for key, term in terms.items():
        bonus = _PHRASE_BONUS if len(key) > 1 and term.whole else 0
        chances[key] = chance(scorers["phrase"].score(subjects.features(key, words)) + bonus)

    def replaces(phrase: Key, word: Key) -> bool:
        if terms[phrase].evidence < _EVIDENCE_TO_REPLACE * terms[word].evidence:
            return False
        is_piece = terms[phrase].whole and not terms[word].whole  # "потолки" only of "натяжные потолки"
        return bool(is_piece) or chances[phrase] >= _CHANCE_TO_REPLACE * chances[word]

    best = select(chances, limit, replaces)
    sure = [key for key in best if not is_in_doubt(terms[key].mention[0], terms[key].language)]
    keywords: dict[str, Keyword] = {}  # two languages of a site may stem one word differently
    for key in sure:
        text, weight = subjects.form(key), round(best[key] / best[sure[0]], 3)
        keywords.setdefault(text.lower(), Keyword(text, max(weight, _LEAST_WEIGHT)))
    return list(keywords.values())


def word_scores(subjects: Subjects, scorer: Scorer) -> dict[str, float]:
    return {stem: scorer.score(features) for stem, features in subjects.words.items()}
