"""What version 0.1.0 wrote still opens, whole. make_format_1.py tells how the archive was made."""

import json
import tarfile
from pathlib import Path

import pytest

from sitelore import Store
from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.load import load, read_manifest
from sitelore.export.parquet import read_parquet
from sitelore.search import Index
from sitelore.store import upgrade
from tests.history.firms import KAZAN, add, cities, crawl


@pytest.fixture
def old(tmp_path):
    with tarfile.open(Path(__file__).with_name("format_1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def gist(profile):
    return (
        profile["site"].removesuffix(":2082"),
        [(place["name"], place["method"]) for place in profile["places"]],
        [(each["street"], each["house"], each["url"]) for each in profile["addresses"]],
        profile["audience"] and profile["audience"]["visitors"],
        *(profile[name] for name in ("pages", "captured", "aliases", "title")),
        bool(profile["keywords"]),
    )


def test_a_store_opens_whole(old):
    before = map(json.loads, (old / "profiles.jsonl").read_text("utf-8").splitlines())
    with Store(old / "sitelore.db") as store:
        assert [gist(each.to_dict()) for each in store.profiles()] == list(map(gist, before))
        assert not any(each.dated for each in store.profiles())
        assert cities(store.require("panel.example:2082")) == ["Пермь"]
        assert str(store.require("busy.example").outcome) == "HTTP status: 502 on /robots.txt"
        assert store.fetches.is_finished("live.example", 6, {""}, since=0)
        assert (
            store.require("f1.example")
            .places[0]
            .evidence[0]
            .origin.rpartition("/")[2]
            .startswith("crawl.warc.gz#")
        )


def test_its_search_index_follows(old):
    with Store(old / "sitelore.db") as store, Index(store) as index:
        assert {hit.site for hit in index.search("пластиковые окна").hits} >= {"f0.example", "f2.example"}
        store.refresh()
        assert "panel.example:2082" in {hit.site for hit in index.search("пластиковые окна").hits}


def test_its_sites_go_on_to_have_a_history(old):
    with Store(old / "sitelore.db") as store:
        add(store, *crawl("2026-12-01", KAZAN, host="f0.example"))
        assert [cities(past) for past in store.history("f0.example")] == [["Самара"], ["Казань"]]


def test_a_migration_that_fails_leaves_the_store_as_it_was(old, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(upgrade, "_rename", lambda *_: 1 / 0)
        Store(old / "sitelore.db")
    test_a_store_opens_whole(old)


def test_a_clusters_folder_loads_whole(old):
    folder = Folder(str(old / "out"))
    published = sorted(
        gist(each.to_dict()) for file in old.glob("out/profiles/*") for each in read_parquet(file)
    )
    with Store(old / "new.db") as store, Index(store) as index:
        load(store, folder, read_manifest(folder))
        assert [gist(each.to_dict()) for each in store.profiles()] == published
        assert index.search("пластиковые окна").hits
