import pytest

from sitelore import read
from sitelore.engine.scan import scan_into
from sitelore.model.profile import Correction
from sitelore.places.resolve import UnknownPlaceError, resolve_place
from sitelore.search import Index
from sitelore.store import Store
from tests.sites import FILLER, page

FIRMS = {  # a host, its place and its text
    "zuby": ("Омск", "Стоматология для детей"),
    "chistka": ("Челябинск", "Химчистка ковров и диванов"),
    "kovrov": ("Ковров", "Химчистка одежды, шиномонтаж. Ковров"),
    "sklad": ("Auburn, CA", "Self storage units"),
    "lekar": ("Brno", "Zubní lékař pro děti i dospělé, který se o vás postará"),
    "za-granitsey": ("Волжск", "Бурение скважин"),
    "v-regione": ("Бугульма", "Бурение скважин"),
    "rul": ("Тула", "Автошкола: обучение вождению, автодром"),
    "smile": ("Atlanta", "We care for your oral health"),
    "kuznya": ("Тула", "Кованные решётки, лента горячекатанная"),
    "paints": ("Leeds", "All the colours that you could wish for at our garden centre"),
    "daleko": ("Омск", "Бурение скважин, бурение скважин на воду"),
}
ROUTINE = [
    ("privacy", "Privacy | Fine lamps", "We collect personal data about your harpsichord."),
    ("login", "Fine lamps", "Sign in to see your harpsichord."),
    ("p7", "Fine lamps: My account", "Your harpsichord."),
    ("about", "About us", "Please enable JavaScript to see the harpsichord."),
    ("legal", "Legal", "We draft wills."),
    ("", "Fine lamps", "We make lamps."),
]


@pytest.fixture(scope="module")
def db(examples, tmp_path_factory):
    pages = [page(f"<p>{text}</p>", text, host=f"{host}.example") for host, (_, text) in FIRMS.items()]
    pages += [page(f"<p>{text}</p>", title, path, host="lamps.example") for path, title, text in ROUTINE]
    pages.append(page(f"<p>{FILLER * 3} Много одежды. {FILLER * 3}</p>", "Новости", host="news.example"))
    with Store(tmp_path_factory.mktemp("forgiving") / "sites.db") as store:
        store.add(map(read, pages))
        scan_into(store, [str(examples)])
        for host, (place, _) in {**FIRMS, "news": ("Тверь", "")}.items():
            store.correct(f"{host}.example", Correction(resolve_place(place).geonameid))
    return store.path


@pytest.fixture(scope="module")
def search(db):
    with Store(db) as store, Index(store) as index:
        yield index.search


def hosts(results):
    return [hit.site.removesuffix(".example") for hit in results.hits]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("стамотология", "стоматология"),
        ("стоматолгию", "стоматологию"),
        ("Tischlerai Leipzig", "Tischlerei Leipzig"),
        ("устанвка окон", "установка окон"),
        ("УСАТНОВКА ОКОН", "УСТАНОВКА ОКОН"),
        ("окна в Екатеренбурге", "окна в Екатеринбурге"),
        ("ecnfyjdrf jrjy gd[", "установка окон пвх"),
        ("jryf d [f,fhjdcrt", "окна в хабаровске"),
        ("htvjyn Lakeside", "ремонт Lakeside"),
        ("htvjyn rx350", "ремонт rx350"),
        ("ишлу кузфшк", "bike repair"),
        ("установкаокон", "установка окон"),
        ("стомато логия", "стоматология"),
        ("zubní lekar", "zubní lékař"),
    ],
)
def test_searches_for_what_was_meant_and_says_so(search, typed, meant):
    results = search(typed, "Самара")
    assert results.corrected == meant
    assert hosts(results) == hosts(search(meant, "Самара")) != []
    assert search(typed, as_typed=True).corrected is None


@pytest.mark.parametrize(
    "query", ["самовары", "бак", "bake", "окна Кинель", "ПВХ 70мм", "Rehau", "lkz", "C++ & Go"]
)
def test_a_word_that_no_page_has_is_no_typo(search, query):
    assert search(query).corrected is None


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("bike repair Madison, WI", "lakeside-cycles"),
        ("bike repair in madison wisconsin usa", "lakeside-cycles"),
        ("Madison bike repair", "lakeside-cycles"),
        ("Tischlerei 04229 Leipzig", "holzwerk-leipzig"),
        ("Tischlerei 04229", "holzwerk-leipzig"),
        ("окна Самара Россия", "okna-volga"),
        ("Россия, Самарская область, г. Самара, окна", "okna-volga"),
        ("шиномонтаж ковров", "kovrov"),
        ("химчистка в Коврове", "kovrov"),
        ("storage Auburn", "sklad"),
    ],
)
def test_a_place_is_read_with_its_region_country_or_postcode(search, query, first):
    results = search(query, "Томск")
    best = results.hits[0]
    assert (hosts(results)[0], best.why.nearness, best.why.missing) == (first, "city", [])


def test_a_word_that_goes_with_the_others_is_no_town(search):
    results = search("химчистка ковров", "Челябинск")
    assert (results.near.name, hosts(results)[0]) == ("Челябинск", "chistka")
    assert search("oral health").near is None


def test_the_place_in_a_query_can_be_refused(search):
    assert search("окна Самара", "Омск", place_in_query=False).near.name == "Омск"


def test_the_namesakes_that_were_passed_over_are_named(search):
    results = search("storage", "Auburn")
    assert results.near.region == "US-CA"
    assert "US-AL" in [place.region for place in results.namesakes]


@pytest.mark.parametrize(
    ("near", "is_corrected"),
    [
        ("680000", False),
        ("2022890", False),
        ("в Хабаровске", False),
        ("г. Хабаровск", False),
        ("[f,fhjdcr", True),
        ("Хабаровкс", True),
    ],
)
def test_the_searchers_place_is_read_as_people_type_it(search, near, is_corrected):
    results = search("окна", near)
    assert (results.near.name, results.near_is_corrected) == ("Хабаровск", is_corrected)


@pytest.mark.parametrize("near", ["Россия", "Хбрвск", "000"])
def test_what_is_no_city_or_region_is_refused(search, near):
    with pytest.raises(UnknownPlaceError):
        search("окна", near)


@pytest.mark.parametrize(
    ("query", "near", "local"),
    [
        ("подоконники", "Хабаровск", "first"),
        ("химчистка одежды", "Тверь", "lower"),
        ("окна", "Тверь", "none"),
    ],
)
def test_says_where_the_local_sites_stand(search, query, near, local):
    assert search(query, near).local == local


def test_a_town_over_the_border_comes_before_a_far_one_of_the_region(search):
    results = search("бурение скважин", "Казань")
    assert hosts(results) == ["za-granitsey", "v-regione", "daleko"]
    assert [hit.why.nearness for hit in results.hits] == ["nearby", "region", None]
    assert 40 < results.hits[0].distance_km < 60


def test_only_here_leaves_out_the_rest(search):
    assert hosts(search("бурение", "Зеленодольск", only_here=True)) == ["za-granitsey"]
    assert hosts(search("бурение", "Татарстан", only_here=True)) == ["v-regione"]


def test_a_place_without_a_query_lists_its_sites(search):
    assert sorted(hosts(search(" ", "Омск"))) == ["daleko", "zuby"]
    assert search("").hits == []


def test_routine_pages_are_found_by_their_own_title_alone(search):
    assert search("harpsichord").hits == []
    assert search("privacy").hits[0].url.endswith("/privacy")
    assert search("wills").hits[0].url.endswith("/legal")


def test_the_command_tells_how_it_read_the_query(run, db):
    result = run("search", "storge Auburn", "--db", db)
    assert "sklad.example" in result.stdout
    assert all(text in result.stderr for text in ("'storage Auburn'", "Auburn, US-CA", "Auburn, US-AL"))


def test_a_trade_is_found_by_what_people_want_of_it(search):
    best = search("получить права").hits[0]
    assert (best.site, best.why.fields, best.why.missing) == ("rul.example", ["industry"], [])


@pytest.mark.parametrize(
    ("query", "host"), [("кованые", "kuznya"), ("горячекатаная", "kuznya"), ("colors center", "paints")]
)
def test_another_spelling_is_found_and_is_no_mistake(search, query, host):
    results = search(query)
    assert (hosts(results)[0], results.hits[0].why.missing, results.corrected) == (host, [], None)


@pytest.mark.parametrize("query", ["tyres", "tyre repair"])
def test_a_word_is_no_city_of_a_country_without_sites(search, query):
    results = search(query)
    assert (results.near, results.corrected) == (None, None)
    assert search("repair in Tyre").near.country == "LB"
