import re
import subprocess
import sys

import pytest
from msgspec import Struct

from sitelore import packs
from sitelore.language.phrasebook import phrasebook
from sitelore.location.roles import PageRole
from sitelore.model.clues import Cue
from sitelore.packs import pack as pack_module
from sitelore.places.rules import country_rules, language_rules
from tests.packs.cases import pack_cases


def test_manifests_name_only_packs_that_exist():
    known = {each.code for each in packs.languages()}
    assert all(each.script and each.countries and set(each.also_reads) <= known for each in packs.languages())
    assert all(each.languages and set(each.languages) <= known for each in packs.countries())


@pytest.mark.parametrize(
    ("manifest", "complaint"),
    [
        ('code = "xx"\nname = "X"\ncontries = ["FR"]', "unknown field `contries`"),
        ('code = "xx"\nname = "X"\ncountries = ["fr"]', r"countries\[0\]"),
        ('code = "fr"\nname = "X"', "folder's code"),
        ("code = xx", "line 1"),
    ],
)
def test_a_bad_manifest_is_refused_with_its_path(manifest, complaint, tmp_path, monkeypatch):
    (tmp_path / "languages/xx").mkdir(parents=True)
    (tmp_path / "languages/xx/manifest.toml").write_text(manifest)
    monkeypatch.setattr(pack_module, "ROOT", tmp_path)
    with pytest.raises(packs.PackError, match=f"xx.manifest.toml.*{complaint}"):
        packs.Language.load("xx")


def test_a_page_is_read_in_its_language_and_english():
    assert [each.code for each in packs.read_in("uk")] == ["uk", "ru", "en"]
    assert packs.read_in(None) == packs.read_in("") == packs.read_in("xx") == packs.languages()


@pytest.mark.parametrize("code", ["xx", "", "../languages/en"])
def test_a_language_without_a_pack_has_no_lists(code):
    assert packs.language(code).entries("location/pages") == ()


def test_settings_are_checked_against_their_struct():
    class Named(Struct):
        name: str

    assert packs.country("FR").settings("manifest", Named) == Named("France")
    assert packs.country("FR").settings("absent", Named) is None


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("location/pages", set(PageRole)),
        ("location/cues", {"none", *(cue.name.lower() for cue in Cue)}),
        ("location/beside_names", {"before", "after", "locative", "locative_after"}),
        ("location/samples", {"street", "mailbox"}),
    ],
)
def test_lists_use_known_labels_and_stems_that_can_be_found(name, labels):
    for label, *phrases in packs.entries(name, language=None):
        assert label in labels
        assert [phrase for phrase in phrases if not phrase or re.match(r"\w{0,2}\*", phrase)] == []


def test_the_patterns_of_every_pack_compile():
    assert all(re.compile(country_rules(each.code).postcode_area).groups == 1 for each in packs.countries())
    for each in packs.languages():
        assert not re.compile(each.clitic).groups + re.compile(language_rules(each.code).adjective_end).groups


def test_a_russian_page_loads_no_list_of_an_unrelated_language():
    script = """
import sys
from sitelore import Page, read
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
read(Page("https://okna.example/", "<title>Окна</title>г. Самара, ул. Ленина, д. 5".encode()))
print(*opened, sep="\\n")
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    loaded = set(re.findall(r"languages.(\w\w).\w+.\w+\.txt", printed))
    assert "ru" in loaded
    assert loaded.isdisjoint(["fr", "es", "it", "pt", "pl", "nl", "cs", "tr"])


@pack_cases("pages")
def test_page_words(pack, given, expected):
    assert " ".join(phrasebook("location/pages", pack.code).labels(given)) == expected


@pack_cases("cues")
def test_cue_words(pack, given, expected):
    assert " ".join(phrasebook("location/cues", pack.code).labels(given)) == expected
