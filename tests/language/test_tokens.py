import pytest

from sitelore.language.tokens import folded_words, tokens


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Интернет-магазин: окна\nПВХ", "ru", ["Интернет-магазин", ":", "окна", "\n", "ПВХ"]),
        ("C++, C# and R&D  ", "en", ["C++", ",", "C#", "and", "R&D"]),
        ("м’ясо\u00a0- тут", "uk", ["м'ясо", "-", "тут"]),
        ("हिन्दी भाषा", "hi", ["हिन्दी", "भाषा"]),
        ("生产电池", "zh", ["生产", "电池"]),
    ],
)
def test_tokens(text, language, expected):
    assert tokens(text, language) == expected


def test_folded_words_part_compounds():
    assert folded_words("Ёлки-палки, дом 5") == ["елки", "палки", "дом", "5"]
