from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from sitelore.engine.cluster import plan
from sitelore.engine.cluster.folder import Folder
from sitelore.engine.cluster.scan import scan_to_folder
from sitelore.engine.cluster.tasks import perform
from sitelore.export.parquet import read_parquet, write_parquet
from sitelore.model.errors import SiteloreError
from sitelore.pipeline.reading import EXTRACTOR_VERSION


class InProcess:
    """Runs a cluster's tasks here, and remembers them."""

    def __init__(self, out):
        self.out, self.before = out, lambda task: None

    def run(self, tasks, folder):
        for task in tasks:
            self.ran.append(type(task).__name__)
            try:
                self.before(task)
                with TemporaryDirectory() as scratch:
                    perform(task, folder, EXTRACTOR_VERSION, Path(scratch))
            except SiteloreError as error:
                yield task, str(error)
            else:
                yield task, None

    def scan(self, *inputs, **options):
        self.ran = []
        return scan_to_folder(inputs, Folder(str(self.out)), self, write_parquet, **options)

    def profiles(self):
        found = (profile for file in self.out.glob("profiles/*") for profile in read_parquet(file))
        return sorted(found, key=lambda profile: profile.site)


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "PARTITION_SCALE", 2)  # so that a few pages make several partitions
    return InProcess(tmp_path / "out")
