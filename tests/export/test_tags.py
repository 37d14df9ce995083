import re

import extruct
import pytest
from msgspec.structs import replace
from rdflib import Graph

from sitelore import Profile
from sitelore.export.schema_org import home_url
from sitelore.export.tags import head_html, meta_tags, turtle
from sitelore.model.industry import Industry
from sitelore.model.owner import Organisation
from tests.sites import page, profile_of


def extracted(profile):
    return extruct.extract(
        f"<html><head>{head_html(profile)}</head></html>", syntaxes=["json-ld", "dublincore"]
    )


def test_extruct_reads_the_tags_back(store):
    profile = store.require("samara.example")
    found = extracted(profile)
    site, owner = found["json-ld"][0]["@graph"]
    core = {element["name"]: element["content"] for element in found["dublincore"][0]["elements"]}
    assert (site["@type"], site.get("name"), site["spatialCoverage"][0]["name"]) == (
        "WebSite",
        profile.organisation.name,
        "Самара",
    )
    assert site["keywords"][0] == profile.keywords[0].text
    assert (owner["@type"], owner["address"][0]["postalCode"]) == ("Organization", "443001")
    assert not {"address", "areaServed"} & site.keys() and not {"keywords", "spatialCoverage"} & owner.keys()
    assert (core["DC.title"], core["DC.coverage"]) == (profile.title, "Самара")


def test_the_tags_pass_the_audit(store):
    profile = store.require("samara.example")
    pasted = profile_of(page(f"<footer>{profile.addresses[0].text}</footer>", head=head_html(profile)))
    assert not [finding for finding in pasted.findings if finding.code.endswith("conflict")]


def test_a_point_is_given_only_if_it_is_the_houses(store):
    profile = store.require("samara.example")
    assert not re.search("latitude|geo.position|ICBM", head_html(profile))
    profile.addresses[0] = replace(profile.addresses[0], lat=53.19, lon=50.11, precision="house")
    profile.organisation.name = "Волга"
    _, owner = extracted(profile)["json-ld"][0]["@graph"]
    assert (owner["geo"]["latitude"], owner["geo"]["longitude"]) == (53.19, 50.11)
    assert '<meta name="ICBM" content="53.19000, 50.11000">' in meta_tags(profile)


@pytest.mark.parametrize(
    ("trade", "code", "has_address", "kind"),
    [
        ("dentist", "86", True, "Dentist"),
        ("dentist", "86", False, "Organization"),
        ("museum", "91", True, ["Organization", "Museum"]),
        (None, "25", True, "LocalBusiness"),
    ],
)
def test_the_type_follows_the_industry(store, trade, code, has_address, kind):
    profile = store.require("ufa.example")
    profile.organisation.name = "Волга"
    profile.industry = Industry(code=code, section="", trade=trade, confidence=0.9)
    profile.addresses = profile.addresses if has_address else []
    _, owner = extracted(profile)["json-ld"][0]["@graph"]
    assert (owner["@type"], owner["taxID"], owner["identifier"][0]["name"]) == (kind, "0274062111", "ИНН")
    assert len(Graph().parse(data=turtle(profile), format="turtle")) > 10


def test_geo_tags_are_for_a_local_site(store):
    assert '<meta name="geo.region" content="RU-SAM">' in meta_tags(store.require("samara.example"))
    assert "geo." not in meta_tags(store.require("chain.example")) + meta_tags(store.require("blog.example"))


@pytest.mark.parametrize(
    ("printed", "line"),
    [
        ("г. Самара, ул. Садовая, д. 5, корп. 2", "улица Садовая, 5, корп. 2"),
        ("г. Москва, Мичуринский пр-т, 43", "Мичуринский проспект, 43"),
        ("г. Санкт-Петербург, Малый пр. В.О., д. 31", "Малый пр. В.О., 31"),
        ("Our office is at 210 W. Lake St., Chicago, IL 60606", "210 W. Lake St."),
        ("Wir sind für Sie da: Burgstraße 5, 80331 München", "Burgstraße 5"),
    ],
)
def test_street_address(printed, line):
    _, owner = extracted(profile_of(page(f"<footer>{printed}</footer>")))["json-ld"][0]["@graph"]
    assert owner["address"][0]["streetAddress"] == line


@pytest.mark.parametrize(
    ("site", "url", "home"),
    [
        ("a.example", "http://www.a.example/index.html", "http://www.a.example/"),
        ("a.example", "https://me:secret@a.example:8443?p=1", "https://a.example:8443/"),
        ("окна.example", None, "https://окна.example/"),
        ("a.example/~a> b", "https://a.example/~a> b/news", "https://a.example/~a%3E%20b/"),
    ],
)
def test_home_url(site, url, home):
    assert home_url(Profile(site=site, url=url)) == home


def test_a_saved_file_does_not_publish_its_path():
    profile = Profile(site="/drafts/a.html", url="file:///drafts/a.html", organisation=Organisation(name="A"))
    assert "drafts" not in head_html(profile) + turtle(profile)
    assert len(Graph().parse(data=turtle(profile), format="turtle")) == 5


def test_the_command(run, db, store):
    assert (
        run("tags", "samara.example", "--db", db).stdout == head_html(store.require("samara.example")) + "\n"
    )
