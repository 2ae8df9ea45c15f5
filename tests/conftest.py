import os

import pytest
from hypothesis import settings

from attar.datasets.location import data_dir

settings.register_profile("attar", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("attar")

DATA = data_dir()


def pytest_addoption(parser):
    parser.addoption("--searches", type=int, default=20, help="how many to check for hazards")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests away from the user's cache and settings, but let them read fetched data."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("ATTAR_")]:
            patch.delenv(name)
        patch.setenv("ATTAR_DATA", str(DATA))
        patch.setenv("ATTAR_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("ATTAR_HOME", str(tmp_path_factory.mktemp("home") / "unused"))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data; skips the test where it has not been fetched."""
    if not (DATA / "goodscents" / "molecules.csv").is_file():
        pytest.skip("needs the public data: run `attar data fetch` or set ATTAR_DATA")
    return DATA
