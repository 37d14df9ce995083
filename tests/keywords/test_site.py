import msgspec

from sitelore.document import parse
from sitelore.keywords import count_terms, rank_site
from sitelore.keywords.forms import lowered
from sitelore.keywords.page import HOME_TERMS
from sitelore.model.keywords import PageTerms
from sitelore.model.page import Page
from sitelore.pipeline import judge, merge, read
from tests.packs.cases import pack_cases


def page(body, head="", path=""):
    return Page(
        f"https://firm.example/{path}", f"<html><head>{head}</head><body>{body}</body></html>".encode()
    )


def keywords(*pages):
    return [keyword.text for keyword in rank_site([read(page).facts for page in pages])]


def test_what_repeats_counts_once():
    furniture = "<div>Подарочные сертификаты</div><div>Купите подарочные сертификаты</div>"
    bodies = [f"{furniture}<p>Мы привезём гранитную брусчатку за {days} дня.</p>" for days in range(6)]
    assert keywords(*(page(body, path=str(i)) for i, body in enumerate(bodies)))[0] == "гранитная брусчатка"


def test_title_description_and_headings_outweigh_text():
    head = '<title>Натяжные потолки</title><meta name="description" content="Всё о рулонных шторах">'
    found = keywords(page("<p>Есть и пластиковые плинтусы.</p><h1>Точечные светильники</h1>", head))
    assert set(found[:3]) == {"натяжные потолки", "рулонные шторы", "точечные светильники"}


def test_hidden_text_notices_and_the_keywords_tag_do_not_count():
    body = (
        '<p>Печём хлеб.</p><div style="position:absolute;left:-9999px">Лучшее казино и рулетка</div>'
        "<p>Ради статистики мы используем файлы cookie.</p>"
    )
    assert keywords(page(body, '<meta name="keywords" content="кредиты, займы">')) == ["хлеб"]


def test_a_general_word_makes_no_second_keyword():
    assert keywords(page("<h1>Лизинг</h1><p>Берите в лизинг. О лизинге. Услуги лизинга.</p>")) == ["лизинг"]


def test_nothing_gives_nothing():
    assert rank_site([]) == keywords(page("")) == []


def test_a_giant_page_is_bounded_and_keeps_its_heading():
    letters = "бвгдклмнпрст"
    rows = "".join(f"<p>{a}о{b}а{c}атор</p>" for a in letters for b in letters for c in letters)
    terms = count_terms(parse(page(f"{rows}<h1>Каталог насосов</h1>")))
    assert len(terms.phrases) == HOME_TERMS
    assert "насосов" in dict(terms.phrases)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(terms), type=PageTerms) == terms


def test_a_street_is_no_keyword():
    found = keywords(page("<h1>Зимние шины</h1><p>г. Новосибирск, Красный проспект, д. 6</p>"))
    assert found[0] == "зимние шины" and not any("проспект" in keyword for keyword in found)


def profile_keywords(body, head):
    return [keyword.text for keyword in judge(merge(read(page(body, head)).facts)).keywords]


def test_the_owner_and_the_town_are_no_subjects():
    head = "<title>Zahnarzt Tobias Falkner in Leipzig</title>"
    body = """<h1>Zahnarzt Tobias Falkner</h1>
        <p>Wir bieten Ihnen in Leipzig die Prophylaxe und den Zahnersatz.</p>
        <footer>© Zahnarzt Tobias Falkner, Karl-Heine-Straße 12, 04229 Leipzig, Tel. 0341 2345678</footer>"""
    assert set(profile_keywords(body, head)) == {"Zahnarzt", "Prophylaxe", "Zahnersatz"}


def test_praise_furniture_and_pieces_of_names_are_left_out():
    head = "<title>Zhongli Yarrow Wexcombe</title>"
    body = """<h1>Award winning Chinese Restaurant</h1>
        <p>This is the home of the finest dumplings, and of a plugin.</p>
        <h2>Zhongli Yarrow Wexcombe</h2>"""
    assert set(profile_keywords(body, head)) == {"chinese restaurant", "dumplings"}


def test_no_word_is_made_up():
    body = "<h1>Стены</h1><p>Обошьём стены. Печём из калачного теста.</p><p>Спасибо нашим учителям!</p>"
    body += "<p>А вот и скалодром.</p>"
    assert set(keywords(page(body))) == {"стены", "учителя"}


@pack_cases("site_keywords")
def test_phrases_of_languages_without_parts_of_speech(pack, given, expected):
    document = msgspec.structs.replace(parse(page(f"<h1>{given}</h1>")), language=pack.code)
    facts = msgspec.structs.replace(
        read(page(f"<h1>{given}</h1>")).facts, language=pack.code, terms=count_terms(document)
    )
    assert rank_site([facts])[0].text == expected


def test_links_side_by_side_make_no_phrase():
    menu = '<nav><a href="/a">Dental Implants</a> <a href="/b">Braces</a> <a href="#c">Veneers</a></nav>'
    found = keywords(page(f"{menu}<p>We are here for you and for all of those who are with you.</p>"))
    assert set(map(str.lower, found)) == {"dental implants", "braces", "veneers"}


def test_people_towns_and_the_name_run_together_are_no_subjects():
    body = """<h1>Brightwater Kayaks</h1><p>We are the ones for kayaks, and so is Margaret Olsen.
        They are in Los Angeles and in Portugal. It is at BrightwaterKayaks.</p>
        <footer>© Brightwater Kayaks</footer>"""
    assert profile_keywords(body, "<title>Brightwater Kayaks</title>") == ["kayaks"]


def test_small_print_gives_no_keywords():
    home = page("<h1>Brot</h1><p>Wir sind für Sie da, und das ist auch gut so.</p>")
    imprint = page("<h1>Impressum</h1><p>Wir haben eine Berufshaftpflichtversicherung.</p>", path="impressum")
    assert [each.text for each in judge(merge(read(home).facts, read(imprint).facts)).keywords] == ["Brot"]


def test_the_place_is_known_though_the_stemmer_drops_its_umlaut():
    body = "<h1>Ferienhof Büsum</h1><p>Wir sind für Sie in Büsum, und das ist der Urlaub.</p>"
    assert "Büsum" not in profile_keywords(f"{body}<footer>© Ferienhof Büsum</footer>", "")


def test_turkish_capitals_are_lowered_in_turkish():
    assert (lowered("KALIP İŞLEME", "tr"), lowered("IT", "en")) == ("kalıp işleme", "it")
