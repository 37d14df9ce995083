import json

import pytest


def test_a_correction_outlasts_a_rescan_until_it_is_undone(run, examples):
    def places(*arguments):
        profile = json.loads(run(*arguments, "--format", "jsonl").stdout)
        return [place["name"] for place in profile["places"]]

    folder = examples / "okna-volga.example"
    assert places("scan", folder) == ["Самара"]
    assert places("correct", "https://www.okna-volga.example/", "Нижний", "Новгород") == ["Нижний Новгород"]
    assert places("scan", folder) == ["Нижний Новгород"]
    assert places("correct", "okna-volga.example", "--nowhere") == []
    assert places("correct", "okna-volga.example", "--undo") == ["Самара"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "give either"), (["Омск", "--undo"], "give either"), (["Хабаровс"], "did you mean 'Хабаровск'")],
)
def test_refuses_an_unclear_correction(run, arguments, message):
    result = run("correct", "okna-volga.example", *arguments)
    assert result.returncode == 1
    assert message in result.stderr
