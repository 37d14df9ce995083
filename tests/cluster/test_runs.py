import os
import sys
from pathlib import Path

import duckdb
import pytest

from sitelore import Store, scan
from sitelore.audience import sketch
from sitelore.engine.cluster import plan
from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.load import load, read_manifest
from sitelore.engine.cluster.tasks import perform
from sitelore.engine.listing import Options
from sitelore.engine.scan import scan_into
from sitelore.model.errors import SiteloreError
from sitelore.model.visits import Rule, VisitFile
from sitelore.pipeline.reading import EXTRACTOR_VERSION
from sitelore.search import Index
from sitelore.sources.filters import parse_filter
from sitelore.store import verdicts
from tests.cluster.crawls import firms, page, spread, tangle, write
from tests.visits.samples import KAZAN, MOSCOW, OMSK, PETERSBURG, SAMARA


@pytest.fixture
def inputs(tmp_path):
    return spread(tmp_path, tangle(), 5)


@pytest.fixture
def visited(tmp_path):
    """A store with visits to enough sites for a measured baseline, and to an alias."""
    days, places = [f"2026-05-{day:02}" for day in range(1, 9)], [SAMARA, KAZAN, OMSK, MOSCOW, PETERSBURG]
    counts = {
        (f"f{n}.example", day): dict.fromkeys(places, 20) | {places[n % 5]: 400}
        for n in range(60)
        for day in days
    }
    counts |= {("old.example", day): {OMSK: 5000} for day in days}
    with Store(tmp_path / "visits.db") as store:
        store.add_visits(VisitFile(counts=counts), Rule())
        marks = {("big.example", days[0]): {OMSK: sketch.union()}}
        store.add_visits(VisitFile(sketches=marks, told_apart_by="id"), Rule(name="paper"))
        store.update_baseline()
        yield store


def test_a_cluster_gives_the_profiles_of_one_machine(cluster, inputs):
    result = cluster.scan(*inputs)
    assert cluster.profiles() == scan(*inputs)
    by_site = {profile.site: profile for profile in cluster.profiles()}
    assert (by_site["moved.example"].places[0].name, by_site["big.example"].pages) == ("Тула", 40)
    assert [by_site[f"f{n}.example"].aliases for n in (1, 2, 3)] == [[], ["old.example"], ["окна.рф"]]
    assert (result.summary.pages, result.summary.sites, len(result.profiles)) == (120, 14, 7)


def test_many_shards_are_regrouped(cluster, inputs, monkeypatch):
    monkeypatch.setattr(plan, "FILES_A_TASK", 2)
    cluster.scan(*inputs)
    assert "Regroup" in cluster.ran
    assert cluster.profiles() == scan(*inputs)
    assert not list(cluster.out.glob("work/*"))
    cluster.scan(*inputs)
    assert cluster.ran == []


def test_a_large_archive_is_cut_and_stays_cut_when_others_join(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "SHARD_SCALE", 1000)
    large, other = write(tmp_path / "a.warc.gz", tangle()), write(tmp_path / "b.warc", firms(30, 100))
    shards = cluster.scan(large).shards
    assert shards > 3
    assert cluster.scan(large, other).earlier == shards
    assert cluster.profiles() == scan(large, other)


def test_saved_sites_and_relative_paths(cluster, examples, monkeypatch):
    monkeypatch.chdir(examples)
    site = min(examples.glob("okna*")).name
    cluster.before = lambda _: monkeypatch.chdir(cluster.out)  # a worker has a directory of its own
    expected = scan(site)
    cluster.scan(site)
    assert cluster.profiles() == expected


def test_duckdb_reads_the_result(cluster, inputs):
    cluster.scan(*inputs)
    query = f"SELECT site FROM '{cluster.out}/profiles/*.parquet' WHERE places[1].region = 'RU-TA' ORDER BY 1"
    assert {("f1.example",), ("f11.example",), ("f6.example",)} <= set(duckdb.sql(query).fetchall())


def test_visits_are_merged_as_in_a_store(cluster, inputs, visited):
    assert cluster.scan(*inputs, visits=visited).visited == 62
    scan_into(visited, inputs)
    assert cluster.profiles() == list(visited.profiles())
    assert visited.require("f2.example").audience.visitors > 8 * 5000  # its alias's too
    assert visited.require("f2.example").audience.baseline == "measured"


def test_new_visits_are_judged_without_reading_again(cluster, inputs, visited):
    cluster.scan(*inputs)
    cluster.scan(*inputs, visits=visited)
    assert set(cluster.ran) == {"JudgePartition"}
    assert all(profile.audience for profile in cluster.profiles() if profile.site.startswith("f"))


def test_a_loaded_result_is_searchable_and_outlasts_a_refresh(cluster, inputs, visited, tmp_path):
    cluster.scan(*inputs, visits=visited)
    folder = Folder(str(cluster.out))
    with Store(tmp_path / "new.db") as store, Index(store) as index:
        for _ in range(2):
            load(store, folder, read_manifest(folder))
            assert list(store.profiles()) == cluster.profiles()
        store.mark_stale([profile.site for profile in store.profiles()])
        store.refresh()
        assert list(store.profiles()) == cluster.profiles()
        assert index.search("пластиковые окна").hits


def test_a_rerun_does_only_what_is_missing(cluster, inputs):
    cluster.scan(*inputs[:3])
    assert cluster.scan(*inputs).earlier == 3
    assert cluster.ran.count("ReadShard") == 2
    assert cluster.profiles() == scan(*inputs)
    assert cluster.scan(*reversed(inputs)).summary.sites == 14
    assert cluster.ran == []


def test_fewer_inputs_give_their_own_profiles_and_keep_the_other_shards(cluster, inputs):
    cluster.scan(*inputs)
    assert cluster.scan(inputs[0]).unused == 4
    assert cluster.profiles() == scan(inputs[0])
    assert cluster.scan(*inputs).earlier == 5


def test_a_changed_file_is_read_again(cluster, tmp_path):
    name = write(tmp_path / "a.warc", [page("a.example", city="Омск")])
    cluster.scan(name)
    write(tmp_path / "a.warc", [page("a.example", city="Тула")])  # of the same size
    os.utime(name, (1, 1))
    cluster.scan(name)
    assert cluster.profiles()[0].places[0].name == "Тула"


def test_other_options_are_another_scan(cluster, inputs):
    cluster.scan(*inputs, options=Options(location_only=True))
    assert not any(profile.keywords for profile in cluster.profiles())
    result = cluster.scan(
        *inputs, options=Options(records=parse_filter(["moved.example"], until="2026-05-01"))
    )
    (profile,) = cluster.profiles()
    assert (profile.places[0].name, bool(profile.keywords), result.summary.filtered) == ("Омск", True, 121)


@pytest.mark.parametrize("ending", ["json", "parquet"])
def test_a_shard_whose_file_was_cut_is_made_again(cluster, inputs, ending):
    cluster.scan(*inputs)
    min(cluster.out.glob(f"facts/*.{ending}")).write_bytes(b"{")
    assert cluster.scan(*inputs).earlier == 4
    assert cluster.profiles() == scan(*inputs)


@pytest.mark.parametrize("moves", [2, 9, 14, 21, 26])
def test_a_run_that_is_cut_off_goes_on(cluster, inputs, monkeypatch, moves):
    left, move = iter(range(moves)), Folder.move

    def cut_off(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        move(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Folder, "move", cut_off)
        cluster.scan(*inputs)
    cluster.scan(*inputs)
    assert len(cluster.ran) < 12 or moves == 2
    assert cluster.profiles() == scan(*inputs)


def test_bad_archives_are_named_and_cost_nothing_else(cluster, inputs, tmp_path):
    (garbage := tmp_path / "garbage.warc.gz").write_bytes(b"\x1f\x8b" + bytes(range(256)))
    cut = Path(write(tmp_path / "cut.warc.gz", firms(2, 50)))
    cut.write_bytes(cut.read_bytes()[:-100])
    summary = cluster.scan(*inputs, str(garbage), str(cut)).summary
    assert [line.partition(": ")[0] for line in summary.refused] == [str(garbage)]
    assert summary.damaged == {str(cut): 1}
    assert cluster.profiles() == scan(*inputs, cut)


def test_a_run_that_reads_nothing_keeps_the_old_profiles(cluster, inputs, tmp_path):
    cluster.scan(*inputs)
    (tmp_path / "bad.warc").write_text("no")
    assert cluster.scan(str(tmp_path / "bad.warc")).profiles == []
    assert len(cluster.profiles()) == 14


def test_a_failed_partition_is_all_that_a_rerun_does(cluster, inputs):
    def fail(task):
        if "part-00003" in task.file:
            raise SiteloreError("disk full")

    cluster.before = fail
    assert cluster.scan(*inputs).summary.refused == ["disk full"]
    cluster.before = lambda _: None
    cluster.scan(*inputs)
    assert (cluster.ran, cluster.profiles()) == (["JudgePartition"], scan(*inputs))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no.warc", "no such file"), ("*.arc", "no file matches"), ("a.example", "live sites")],
)
def test_a_mistyped_input_stops_the_run_at_once(cluster, name, cause):
    with pytest.raises(SiteloreError, match=cause):
        cluster.scan(name)
    assert not cluster.out.exists()


def test_someone_elses_folder_is_left_alone(cluster, inputs):
    (cluster.out / "work").mkdir(parents=True)
    (cluster.out / "work" / "thesis.txt").write_text("mine")
    with pytest.raises(SiteloreError, match="not from a scan"):
        cluster.scan(*inputs)
    with pytest.raises(SiteloreError, match="not the --output folder"):
        read_manifest(Folder(str(cluster.out)))


@pytest.mark.parametrize(
    ("extractor", "cause"), [(EXTRACTOR_VERSION, "does not see"), (0, "another version")]
)
def test_a_worker_that_is_set_up_wrongly_says_so(tmp_path, extractor, cause):
    with pytest.raises(SiteloreError, match=cause):
        perform(None, Folder(str(tmp_path)), extractor, tmp_path)


def test_a_whole_common_crawl_makes_a_bearable_number_of_files():
    stripes = plan.plan_partitions([f"facts/{n}.parquet" for n in range(90_000)], 3_900_000_000)
    partitions = [span for _, spans in stripes for span in spans]
    assert (len(partitions), sum(len(tasks) for tasks, _ in stripes)) == (3903, 22176)
    assert [span.low for span in partitions] == [0, *(span.high for span in partitions[:-1])]


def test_a_site_that_cannot_be_judged_costs_no_other(cluster, inputs, monkeypatch):
    judge = verdicts.judge_site
    monkeypatch.setattr(verdicts, "judge_site", lambda *of: 1 / 0 if of[1] == "f1.example" else judge(*of))
    cluster.scan(*inputs)
    assert [each.site for each in cluster.profiles() if "not be judged" in str(each.reason)] == ["f1.example"]
    assert cluster.profiles() == scan(*inputs)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_an_archive_named_in_a_legacy_encoding(cluster, tmp_path):
    name = write(tmp_path / os.fsdecode("окна.warc".encode("cp1251")), firms(1))
    cluster.scan(name)
    assert cluster.profiles()[0].places
    assert cluster.profiles() == scan(name)
