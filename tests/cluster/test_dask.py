import os
from dataclasses import dataclass

import dask
import psutil

from bench.cluster import drill
from sitelore.engine.cluster.folder import MANIFEST, Folder
from sitelore.engine.cluster.scheduler import Scheduler
from tests.cluster.crawls import spread, tangle


def test_a_scheduler_two_workers_s3_and_a_kill(tmp_path):
    spread(tmp_path, tangle(), 8)
    done = drill(sorted(tmp_path.glob("*.warc.gz")), tmp_path)
    assert len(done.machine) == 14
    assert done.cluster == done.machine
    assert f"Lost worker {done.victim}, which held " in done.messages


def test_a_task_that_kills_its_workers_takes_no_other_along(tmp_path):
    @dataclass
    class Touch:
        file: str

        def run(self, store, sheet, folder):
            if self.file == "poison":
                os._exit(1)
            with folder.writing(self.file):
                pass

    (folder := Folder(str(tmp_path))).prepare()
    (tmp_path / MANIFEST).touch()
    with dask.config.set({"distributed.scheduler.allowed-failures": 0}), Scheduler("local", 1) as scheduler:
        ends = {task.file: message for task, message in scheduler.run([*map(Touch, ["poison", "a"])], folder)}
        processes = psutil.Process(), *psutil.Process().children(recursive=True)
        hosts = {at.laddr.ip for each in processes for at in each.net_connections() if at.status == "LISTEN"}
    assert ends["a"] is None
    assert ends["poison"].endswith("every worker that took it died")
    assert hosts == {"127.0.0.1"}
