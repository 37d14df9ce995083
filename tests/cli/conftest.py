import shutil

import pytest
from typer.testing import CliRunner

from sitelore import Store
from sitelore.cli.app import build_app
from sitelore.engine.scan import scan_into


@pytest.fixture(scope="session")
def scanned(tmp_path_factory, examples):
    with Store(tmp_path_factory.mktemp("cli") / "sitelore.db") as store:
        scan_into(store, [str(examples)])
    return store.path


@pytest.fixture
def db(scanned, tmp_path):
    """The default store of the scratch folder, with the example sites."""
    return shutil.copyfile(scanned, tmp_path / "sitelore.db")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in this process, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def cli(*arguments):
        result = CliRunner().invoke(build_app([arguments[0]]), arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return cli
