import os

import pytest
from hypothesis import settings

from opfor.app.memory import seldom_collecting
from support.effort import FULL

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60 if FULL else 30, database=None)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile OpFor again


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real folder of saves."""
    monkeypatch.setenv("OPFOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def _seldom_collect():
    with seldom_collecting():
        yield
