import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import tantivy

from sitelore import read
from sitelore.model.profile import Correction
from sitelore.places.resolve import resolve_place
from sitelore.search import Index
from sitelore.search.schema import SiteFields
from sitelore.store import Store
from tests.sites import page


@pytest.fixture
def db(tmp_path):
    add(tmp_path / "sites.db", "a.example", "Окна")
    return tmp_path / "sites.db"


@pytest.fixture
def index(db):
    with open_index(db) as index:
        index.sync()
        yield index


def open_index(db):
    with Store(db) as store:
        return Index(store)


def add(db, host, text, **more):
    with Store(db) as store:
        store.add([read(page(f"<p>{text}</p>", text, host=host, **more))])
        store.refresh()


def found(index, query):
    return sorted(hit.site for hit in index.search(query).hits)


def folder(db):
    return db.with_name("sites.db.index")


def test_an_empty_store_finds_nothing(tmp_path):
    assert found(open_index(tmp_path / "empty.db"), "окна") == []


def test_follows_new_and_replaced_pages(db, index):
    add(db, "b.example", "Окна")
    assert found(index, "окна") == ["a.example", "b.example"]
    add(db, "a.example", "Двери", captured=1_800_000_000)
    assert (found(index, "окна"), found(index, "двери")) == (["b.example"], ["a.example"])


def test_follows_a_correction(db, index):
    omsk = resolve_place("Омск")
    with Store(db) as store:
        store.correct("a.example", Correction(omsk.geonameid))
    assert index.search("окна", omsk).hits[0].why.nearness == "city"


def test_follows_forgetting(db, index):
    add(db, "b.example", "Окна")
    index.sync()
    with Store(db) as store:
        store.forget("a.example")
    results = index.search("окна", limit=1)
    assert ([hit.site for hit in results.hits], results.more) == (["b.example"], False)


def test_reads_no_page_that_has_not_changed(db, index, monkeypatch):
    monkeypatch.delattr(SiteFields, "document")
    with Store(db) as store:
        store.mark_stale(["a.example"])
        store.refresh()
    assert found(open_index(db), "окна") == ["a.example"]


def test_notices_another_store_of_the_same_name(db, index):
    db.unlink()
    add(db, "b.example", "Двери")
    assert (found(index, "окна"), found(index, "двери")) == ([], ["b.example"])


def test_notices_a_backup_that_went_its_own_way(db, index):
    backup = shutil.copy(db, db.with_name("backup.db"))
    add(db, "b.example", "Окна")
    index.sync()
    add(backup, "c.example", "Окна")
    shutil.copy(backup, db)
    assert found(index, "окна") == ["a.example", "c.example"]


def test_survives_deletion_while_in_use(db, index):
    shutil.rmtree(folder(db))
    add(db, "b.example", "Окна")
    assert found(index, "окна") == ["a.example", "b.example"]


@pytest.mark.parametrize("files", ["meta.json", ".managed.json", "*.idx", "*.term", "*.store", "*.fast"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old[:-9], lambda old: b"\xff" * len(old)])
def test_rebuilds_a_damaged_index(db, files, damage):
    open_index(db).sync()
    for file in folder(db).glob(files):
        file.write_bytes(damage(file.read_bytes()))
    assert found(open_index(db), "окна") == ["a.example"]


def test_rebuilds_an_index_of_another_schema(db, capfd):
    folder(db).mkdir()
    tantivy.Index(tantivy.SchemaBuilder().add_text_field("old").build(), str(folder(db)))
    assert found(open_index(db), "окна") == ["a.example"]
    assert not capfd.readouterr().err


def test_works_where_the_folder_cannot_be_made(db):
    folder(db).write_text("not ours")
    with open_index(db) as index:
        assert found(index, "окна") == ["a.example"]
    assert folder(db).read_text() == "not ours"


def test_an_interrupted_sync_leaves_no_half(db, index):
    def interrupt(*_):
        raise KeyboardInterrupt

    add(db, "b.example", "Окна")
    add(db, "c.example", "Окна")
    with pytest.raises(KeyboardInterrupt):
        index.sync(interrupt)
    assert found(index, "окна") == ["a.example", "b.example", "c.example"]


def test_threads_search_while_a_scan_writes(db, index):
    with ThreadPoolExecutor(4) as pool:
        answers = []
        for n in range(5):
            answers += [pool.submit(found, index, "окна") for _ in range(6)]
            add(db, f"site{n}.example", "Окна")
    assert all("a.example" in answer.result() for answer in answers)
    assert len(found(index, "окна")) == 6


def test_answers_from_the_last_view_while_much_is_indexed(db, index, monkeypatch):
    monkeypatch.setattr("sitelore.search.index._PAGES_WORTH_WAITING_FOR", 0)
    add(db, "b.example", "Окна")
    others = set(threading.enumerate())
    assert found(index, "окна") == ["a.example"]
    for thread in set(threading.enumerate()) - others:
        thread.join()
    assert found(index, "окна") == ["a.example", "b.example"]


def test_processes_build_one_index_together(db):
    command = [sys.executable, "-m", "sitelore", "search", "окна", "--db", db]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert all(b"a.example" in run.communicate()[0] for run in runs)


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_an_index_that_cannot_be_written_is_an_error(db):
    import resource

    add(db, "b.example", " ".join(f"{n**7:x}" for n in range(9000)))
    result = subprocess.run(
        [sys.executable, "-m", "sitelore", "search", "окна", "--db", db],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
    )
    assert result.returncode == 1
    assert "the search index cannot be built" in result.stderr


def test_finds_a_page_whose_facts_have_no_blocks(db, index):
    reading = read(page("<p>Первая строка</p><p>Самовары</p>", host="b.example"))
    reading.facts.blocks = []
    with Store(db) as store:
        store.add([reading])
        store.refresh()
    assert "Самовары" in index.search("самовар").hits[0].snippet
