import pytest

from sitelore import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "sitelore.db") as store:
        yield store
