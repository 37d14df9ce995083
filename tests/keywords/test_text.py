import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitelore import extract_keywords
from sitelore.keywords.network import Network
from sitelore.keywords.selection import distinct
from sitelore.model.errors import SiteloreError

WINDOWS = (
    "Мы делаем пластиковые окна с 1998 года. Цена пластиковых окон зависит от профиля и стеклопакета. "
    "К пластиковым окнам мы подберём подоконники. Остекление балконов занимает один день, а остеклением "
    "балконов занята отдельная бригада. Стеклопакеты собирают в нашем цехе."
)


def texts(*arguments, **options):
    return [keyword.text for keyword in extract_keywords(*arguments, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WINDOWS, "пластиковые окна"),
        ("We fit solar panels. The price of solar panels falls, and your roof can hold ten.", "solar panels"),
        ("Wir planen Ihre Wärmepumpe. Die Wärmepumpe ist leise und heizt das ganze Haus.", "Wärmepumpe"),
        ("Ми лікуємо зуби. Наша стоматологія працює щодня, і стоматологію легко знайти.", "стоматологія"),
        (
            "Notre boulangerie est ouverte tous les jours. Le pain de la boulangerie est cuit au four.",
            "boulangerie",
        ),
    ],
)
def test_the_subject_is_near_the_top(text, expected):
    assert expected in texts(text, limit=3)


def test_a_word_gives_way_to_its_phrase():
    assert not {"окна", "окно"} & set(texts(WINDOWS, threshold=0))


def test_the_title_counts():
    def weight(title):
        return {k.text: k.weight for k in extract_keywords(WINDOWS, title, 20, threshold=0)}["подоконники"]

    assert weight("Подоконники") > weight("")


def test_line_ends_change_nothing():
    assert extract_keywords(WINDOWS.replace(". ", ".\r\n \r\n")) == extract_keywords(
        WINDOWS.replace(". ", ".\n")
    )


def test_limit_and_threshold():
    keywords = extract_keywords(WINDOWS, limit=5, threshold=0)
    assert len(keywords) == 5
    assert keywords == sorted(keywords, key=lambda keyword: -keyword.weight)
    assert extract_keywords(WINDOWS, limit=5, threshold=keywords[1].weight) == keywords[:2]


def test_frequency_counts_stems_without_stop_words():
    text = "Окна, окна и снова об окнах. Двери для нас, например, 25 дверей. Замок."
    keywords = extract_keywords(text, method="frequency", threshold=0.2)
    assert [(k.text, round(k.weight * 7)) for k in keywords] == [("окна", 3), ("двери", 2)]


@pytest.mark.parametrize("method", ["phrases", "frequency"])
@pytest.mark.parametrize("text", ["", " \n", "12 345", "и на для", "а-" * 5000], ids=len)
def test_no_words_give_no_keywords(text, method):
    assert extract_keywords(text, method=method) == []


@pytest.mark.parametrize("options", [{"method": "tfidf"}, {"limit": -1}])
def test_bad_options_are_named(options):
    with pytest.raises(SiteloreError, match=next(iter(options))):
        extract_keywords(WINDOWS, **options)


@given(
    st.text() | st.text("окнаыйхABC's-ßİ1 \n."),
    st.text(max_size=9),
    st.sampled_from(["phrases", "frequency"]),
)
def test_any_text_gives_sound_keywords(text, title, method):
    assert all(k.text and 0 < k.weight <= 1 for k in extract_keywords(text, title, method=method))


@pytest.mark.parametrize(
    ("better", "worse", "is_kept"),
    [
        ("пластиков окн", "окн", False),
        ("пластиков окн", "бел пластиков окн", False),
        ("стиральн машин", "стиральн машинк", False),
        ("дизайн проект", "дизайн-проект", False),
        ("окн", "установк окн", True),
        ("пластиков окн", "деревянн окн", True),
    ],
)
def test_near_duplicates(better, worse, is_kept):
    assert len(list(distinct([tuple(better.split()), tuple(worse.split())]))) == 1 + is_kept


def test_the_network_sums_its_active_units():
    network = Network([[-3.0], [0.5, 1.0, 2.0, -1.0], [9.0, 0.0, -1.0, 0.0]])
    assert network.chance((3, True)) == pytest.approx(0.5)  # -3 + 0.5 * (1 + 6 - 1), and nothing


@pytest.mark.parametrize(
    "html",
    [
        '<div class="row"><div class="cell"><p>Garden sheds</p></div><div class="cell">Oak</div></div>',
        '<!DOCTYPE html><meta charset="windows-1251"><title>Garden sheds</title><p>Café',
        'We build <span class="big">garden sheds</span>, and <span class="big">garden sheds</span> only.',
    ],
)
def test_html_is_read_as_a_page(html):
    found = [keyword.text.lower() for keyword in extract_keywords(html, threshold=0)]
    assert {"garden"} <= set(" ".join(found).split()) <= {"oak", "garden", "sheds", "café"}


def test_a_text_about_tags_stays_a_text():
    found = extract_keywords(
        "Put it before the <script> tag, or the browser cache keeps the old stylesheet.", threshold=0
    )
    assert any("stylesheet" in keyword.text for keyword in found)
