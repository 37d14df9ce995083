import pytest

from sitelore.audience import judge_audience, measure_baseline, merge_audience, overall_shares, sketch
from sitelore.audience.baseline import own_baseline
from sitelore.audience.segments import without_subtotals
from sitelore.model.profile import Profile, SiteAddress, SitePlace
from sitelore.model.visits import Rule, Tally
from sitelore.places import gazetteer
from tests.visits.samples import KAZAN, MOSCOW, OMSK, PETERSBURG, SAMARA, TOLYATTI

NATIONWIDE = {MOSCOW: 250, PETERSBURG: 80, SAMARA: 20, KAZAN: 25, OMSK: 15}
LOCAL = {SAMARA: 150, MOSCOW: 40, KAZAN: 5}


def city(name):
    return gazetteer.lookup(name)[0].geonameid


def month(*days):
    return Tally({f"2026-05-{n + 1:02}": days[n % len(days)] for n in range(30)})


def judged(tally, measured=None, **rule):
    return judge_audience(tally, Rule(**rule), measured or {})


@pytest.mark.parametrize(
    ("tally", "name"),
    [
        (month(LOCAL), "Самара"),
        (month({SAMARA: 60, TOLYATTI: 40, MOSCOW: 30}), "Самарская область"),
        (month(LOCAL, LOCAL, LOCAL, {KAZAN: 90_000, SAMARA: 150}), "Самара"),
        (month({SAMARA: 4, MOSCOW: 1}), "Самара"),
        (month({city("Manchester"): 60, city("London"): 40}), "Manchester"),
        (month({city("Chicago"): 50, city("New York"): 30, city("Houston"): 9}), "Chicago"),
    ],
)
def test_places(tally, name):
    assert judged(tally).place.name == name


@pytest.mark.parametrize(
    ("tally", "reason"),
    [
        (month(NATIONWIDE), "nationwide"),
        (month({MOSCOW: 950, SAMARA: 50}), "nationwide or Moscow"),
        (month(NATIONWIDE, NATIONWIDE, NATIONWIDE, {KAZAN: 90_000}), "nationwide"),
        (month(LOCAL, {KAZAN: 190}), "nationwide: no region wins"),
        (
            month({city(name): 50 for name in ("Paris", "Tokyo", "Chicago", "Madrid", "Lima", "Oslo")}),
            "worldwide",
        ),
        (
            month({city("London"): 55, city("Leeds"): 15, city("Bristol"): 15, city("Glasgow"): 15}),
            "nationwide",
        ),
        (month({gazetteer.region("GB-ENG").geonameid: 90, city("Glasgow"): 10}), "nationwide"),
        (Tally({"2026-05-01": {SAMARA: 9}}), "too few visits"),
        (Tally(month({SAMARA: 3}).days, people=3), "too few visits"),
        (month({0: 500}), "too few visits"),
    ],
)
def test_no_place(tally, reason):
    audience = judged(tally)
    assert audience.place is None
    assert audience.reason.startswith(reason)


def test_no_dates_is_weaker():
    dated, undated = judged(month(LOCAL)), judged(Tally({"": LOCAL}))
    assert (dated.weak, undated.weak, undated.place) == (False, True, dated.place)
    assert undated.confidence < dated.confidence < 0.9


@pytest.mark.parametrize(("own_row", "visitors"), [(100, 100), (95, 100), (120, 120), (10, 110)])
def test_a_regions_subtotal_is_not_added_to_its_cities(own_row, visitors):
    counts = {SAMARA: 60, TOLYATTI: 40, gazetteer.region("RU-SAM").geonameid: own_row}
    assert sum(without_subtotals(counts).values()) == visitors


def test_the_published_rule_and_its_options():
    small, split = month({SAMARA: 40, MOSCOW: 50}), month(LOCAL, {KAZAN: 190})
    assert judged(small, name="paper").reason == "too few visits: under 100 visitors a day"
    assert judged(small, name="paper", floor=50).place.region == "RU-SAM"
    assert judged(split, name="paper").place is None
    assert judged(split, name="paper", threshold=0.5).place.region == "RU-TA"
    assert list(judged(split, name="paper", period=14, segment=7).winners) == ["2026-05-17", "2026-05-24"]


def test_a_measured_baseline_can_name_moscow():
    homes = [SAMARA, KAZAN, OMSK, PETERSBURG] * 10
    measured = measure_baseline(overall_shares(month({home: 90, MOSCOW: 10})) for home in homes)
    assert judged(month(NATIONWIDE), measured).place is None
    audience = judged(month({MOSCOW: 950, SAMARA: 50}), measured)
    assert (audience.place.name, audience.baseline) == ("Москва", "measured")
    assert judged(month({MOSCOW: 950, SAMARA: 50}), measured, baseline="shipped").place is None


@pytest.mark.parametrize("counts", [LOCAL, {MOSCOW: 90, SAMARA: 2}])
def test_sites_of_one_region_are_not_their_own_baseline(counts):
    assert measure_baseline([overall_shares(month(counts))] * 100) == {}


def test_an_own_baseline():
    audience = judged(month(LOCAL), baseline=own_baseline(LOCAL))
    assert (audience.place, audience.baseline) == (None, "own")


@pytest.mark.parametrize("people", [1, 10, 300, 2500, 20_000])
def test_a_sketch_counts_overlapping_visitors_once(people):
    marks = [sketch.mark(f"visitor {n}") for n in range(people)]
    merged = sketch.union(sketch.pack(marks[: people * 2 // 3]), sketch.pack(marks[people // 3 :]))
    assert merged == sketch.pack(marks)
    assert sketch.count(merged) == pytest.approx(people, rel=0.08)


def content(geonameid, confidence, *addresses):
    place = SitePlace.of(gazetteer.place(geonameid), confidence, [])
    return Profile(site="a.example", scope="local", places=[place], addresses=list(addresses), pages=1)


@pytest.mark.parametrize(
    ("profile", "place", "method", "conflict"),
    [
        (Profile(site="a.example", reason="no address"), SAMARA, "visits", False),
        (content(TOLYATTI, 0.7), TOLYATTI, "both", False),
        (content(KAZAN, 0.97), KAZAN, "content", True),
        (
            content(KAZAN, 0.5, SiteAddress(city="Казань", street="Баумана", house="1")),
            KAZAN,
            "content",
            True,
        ),
        (content(KAZAN, 0.5), SAMARA, "visits", True),
    ],
)
def test_merge(profile, place, method, conflict):
    merged = merge_audience(profile, judged(month(LOCAL)))
    assert [(each.geonameid, each.method) for each in merged.places] == [(place, method)]
    assert (merged.scope, merged.reason, bool(merged.notes)) == ("local", None, conflict)


def test_agreement_raises_confidence():
    (place,) = merge_audience(content(SAMARA, 0.7), judged(month(LOCAL))).places
    assert (place.confidence > 0.9, place.evidence[0].kind) == (True, "visits")
