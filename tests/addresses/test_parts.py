import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitelore.addresses import find_addresses, parse_address
from sitelore.places.gazetteer import place


def only(text, language=None):
    (address,) = find_addresses(text, language)
    return address


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("г. Тула, пр-т Мира, 5", "street_type", "проспект"),
        ("г. Тула, ул. Мира, 5, корп. 2, оф. 7", "building", "корп. 2"),
        ("г. Тула, ул. Мира, 5, корп. 2, оф. 7", "unit", "оф. 7"),
        ("Тверская обл., Кашинский р-н, д. Сетки, д. 3", "district", "Кашинский р-н"),
        ("Тверская обл., Кашинский р-н, д. Сетки, д. 3", "region", "Тверская обл."),
        ("391000, д. Горелиха, ул. Лесная, 3", "region_code", "RU-RYA"),
        ("г. Самара, ул. Мира, 5", "region_code", None),
        ("г. Казань, а/я 51", "po_box", "51"),
        ("м. Сокол, ул. Балтийская, 9", "city", None),
        ("Burgstr. 1, 50667 Köln", "street_type", "straße"),
        ("Burgstr. 1, 50667 Köln", "country", "DE"),
        ("9 Oak Ave, Suite 20, Reno, NV 89501-1234", "postcode", "89501-1234"),
        ("9 Oak Ave, Suite 20, Reno, NV 89501-1234", "unit", "Suite 20"),
        ("100 King St W, Toronto, Ontario, M5X 1C9", "region", "Ontario"),
    ],
)
def test_fields(text, field, value):
    assert getattr(only(text), field) == value


@pytest.mark.parametrize(
    ("text", "region"),
    [
        ("г. Киров, ул. Мира, 1", "RU-KIR"),
        ("Калужская обл., г. Киров, ул. Мира, 1", "RU-KLU"),
        ("г. Киров, ул. Мира, 1, тел. 8 (48456) 5-11-22", "RU-KLU"),
        ("12 Main St, Portland, ME", "US-ME"),
        ("12 Main St, Perth WA 6000", "AU-WA"),
        ("12 Main St, Vancouver, WA 98660", "US-WA"),
        ("12 Main St, London, ON N6A 1A1", "CA-ON"),
        ("Hauptstr. 5, 5400 Baden", "CH-AG"),
        ("Hauptstr. 5, 2500 Baden", "AT-3"),
        ("12 Rue Cler, 75007 Paris", "FR-IDF"),
    ],
)
def test_namesakes(text, region):
    assert place(only(text).places[0]).region == region


def test_an_unknown_village_keeps_its_name_and_takes_its_district_town():
    address = only("Белгородская область, Волоконовский район, с. Горелиха, ул. Мира, 14")
    assert (address.city, place(address.places[0]).name) == ("Горелиха", "Волоконовка")


@pytest.mark.parametrize(
    ("phone", "agrees"),
    [("8 (846) 270-11-22", True), ("8 (495) 123-45-67", False), ("8 800 200-11-22", None), ("", None)],
)
def test_phone_check(phone, agrees):
    address = only(f"г. Самара, ул. Мира, 1\nТел. {phone}")
    assert address.phone_agrees is agrees
    assert (address.confidence < 0.9) == (agrees is False)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_offsets_leave_out_the_neighbours(line_end):
    lines = ["Главная", "Цены от 500 руб."] * 20 + ["300041, г. Тула", "ул. Мира, 5", "9:00-18:00", "Новости"]
    text = line_end.join(lines)
    address = only(text, "ru")
    assert text[address.start : address.end] == f"300041, г. Тула{line_end}ул. Мира, 5"


def test_languages():
    assert only("м. Львів, вул. Зелена, 3", "ru").city == "Львів"
    assert only("г. Киев, ул. Мира, 3", "uk").street == "Мира"
    assert only("Карта\n12 Main Street, Portland, ME 04101", "ru").city == "Portland"
    assert only("12 Main St, Portland, ME", "ja").city == "Portland"


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Кирова, 41", (None, "Кирова", "41")),
        ("ул. Ленина", (None, "Ленина", None)),
        ("Москва", ("Москва", None, None)),
        ("самара ново-садовая 106а", ("Самара", "ново-садовая", "106а")),
        ("55 main street, burlington, vt 05401", ("Burlington", "main street", "55")),
        ("Oberdorf 3", (None, "Oberdorf", "3")),
    ],
)
def test_a_field_needs_no_anchor(text, parts):
    address = parse_address(text)
    assert (address.city, address.street, address.house) == parts


def test_a_field_with_no_address():
    assert [parse_address(text) for text in ("", "???", "123", "hello world")] == [None] * 4


def test_a_long_list_loses_no_address():
    text = "".join(f"г. Тула, ул. Мира, {house % 400 + 1}\n" for house in range(1000))
    assert [a.house for a in find_addresses(text)] == [str(house % 400 + 1) for house in range(1000)]


WORDS = "ул. г. Москва Мира д. 5 12345 St Main NY straße Köln а/я"
PIECES = [*WORDS.split(), "M4 5JD", *"²İ٣東_-,(\n  "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.sampled_from(["ru", "en"]))
def test_any_text_gives_spans_inside_it(text, language):
    for address in filter(None, [*find_addresses(text, language), parse_address(text, language)]):
        assert 0 <= address.start < address.end <= len(text)
        assert 0 <= address.confidence <= 1


def test_a_flat_after_a_slash_is_a_unit_only_where_the_country_writes_so():
    polish, czech = only("ul. Polna 7/119, 50-001 Wrocław"), only("Polní 7/119, 602 00 Brno")
    assert [(a.house, a.unit) for a in (polish, czech)] == [("7", "119"), ("7/119", None)]


def test_an_unknown_place_is_never_given_as_another():
    village = only("4 rue Haute, 62270 Bourgville-les-Prés")
    assert (village.city, village.is_nearby) == ("Bourgville-les-Prés", True)
    assert only("17 Desert Road, Quillbrook, AZ").places == ()
    assert not only("4 rue Haute, 62000 Arras").is_nearby


@pytest.mark.parametrize(
    ("text", "town"),
    [
        ("9 Elm Road, Wexcombe Nottingham NG9 2AB", "Nottingham"),
        ("12 rue Tarik, Casablanca 20250", "Casablanca"),
        ("Sanayi Cad. No:4 Gebze/Kocaeli", "Gebze"),
    ],
)
def test_the_town_among_several_names(text, town):
    found = place(only(text).places[0])
    assert found.name == town and found.population > 100_000


def test_an_address_need_not_be_in_the_language_of_its_page():
    page = "We build boats for the whole world.\n" * 20 + "Werfkade 12-B\n1033 RA Amsterdam\nOpening hours"
    assert (only(page, "en").street, only(page, "en").postcode) == ("Werfkade", "1033 RA")


def test_confidence_grows_with_the_evidence():
    texts = "Polna 4, Kielce", "ul. Polna 4", "ul. Polna 4, 25-001 Kielce"
    bare, marked, full = (only(text, "pl").confidence for text in texts)
    assert bare < 0.5 < marked < full


def test_a_bare_name_and_number_on_a_page_needs_a_phone():
    page = "Oferta\nPolna 4, Kielce\n{}\nGaleria"
    assert find_addresses(page.format("Cennik"), "pl") == []
    for contact in ("tel. 41 344 12 34", "tel. 604 218 775", "biuro@firma.example"):
        assert only(page.format(contact), "pl").street == "Polna"


def test_a_rival_model_does_not_take_the_pages_word_for_a_room_as_a_street():
    found = find_addresses("Contato\nSCN Quadra 4, Bloco B, Sala 1203 - Ed. Varig Norte. Brasília, DF", "pt")
    assert [(each.city, each.street) for each in found] == [("Brasília", "Quadra 4")]
