import pytest

from sitelore.scoring import Scorer, chance, chances, read_scorers
from tools.fitting import Case, cross_validate, fit, read_priors, write_weights

SCORER = Scorer({"bias": -1.0, "in_footer": 3.0, "in_prose": -0.5})


def test_the_parts_add_up_to_the_score():
    features = {"in_prose": 2, "in_footer": True}
    parts = [(part.feature, part.share) for part in SCORER.parts(features)]
    assert parts == [("in_footer", 3.0), ("bias", -1.0), ("in_prose", -1.0)]
    assert SCORER.score(features) == 1.0


def test_a_misspelt_feature_is_an_error():
    with pytest.raises(KeyError):
        SCORER.score({"in_foter": 1})


def test_chances():
    assert [chance(score) for score in (-5000, 0, 5000)] == [0, 0.5, 1]
    assert chances([1.3]) == pytest.approx([chance(1.3)])
    assert chances([0, 0]) == pytest.approx([1 / 3, 1 / 3])
    assert chances([5000, -5000]) == [1, 0]


def test_a_fit_finds_the_odds_and_leaves_an_unseen_feature_at_its_prior():
    cases = [Case("a", [{}], [n < 1]) for n in range(4)]
    cases += [Case("b", [{"in_footer": 1}], [n < 3]) for n in range(4)]
    fitted = fit(cases, SCORER, pull=1e-4)
    assert [chance(fitted.score(f)) for f in ({}, {"in_footer": 1})] == pytest.approx([0.25, 0.75], abs=0.01)
    assert fitted.weights["in_prose"] == -0.5
    assert fit(cases, SCORER, pull=1e4) == SCORER


def test_a_weight_keeps_the_sign_of_its_prior():
    cases = [Case("a", [{"in_footer": 1}, {}], [False, True], weight=100)]
    assert fit(cases, SCORER).weights["in_footer"] == 0


def test_a_site_is_not_scored_by_what_was_learnt_from_it():
    prior = Scorer({"bias": 0.0} | {f"site{n}": 0.0 for n in range(20)})
    cases = [Case(f"site{n}", [{f"site{n}": 1}], [True]) for n in range(20)]
    assert [scorer.weights[case.site] for case, scorer in cross_validate(cases, prior)] == [0] * 20


def test_writing_weights_keeps_priors_and_comments(tmp_path):
    path = tmp_path / "weights.toml"
    path.write_text("# Notes\n[a]\nbias = 1  # prior -2.5: why\n\n[b]\nbias = 3  # prior 3\n")
    write_weights(path, {"a": Scorer({"bias": 0.25})})
    assert path.read_text() == "# Notes\n[a]\nbias = 0.25  # prior -2.5: why\n\n[b]\nbias = 3  # prior 3\n"
    assert read_scorers(path)["a"].weights == {"bias": 0.25}
    assert read_priors(path) == {"a": Scorer({"bias": -2.5}), "b": Scorer({"bias": 3})}
