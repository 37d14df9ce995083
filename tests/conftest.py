import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples" / "sites"


@pytest.fixture
def run(tmp_path):
    """Runs the command line in a scratch folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "sitelore", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)

    return run
