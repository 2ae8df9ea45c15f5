import pytest

from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS
from attar.support.errors import AttarError
from attar.support.files import atomic_folder, atomic_write
from attar.support.model_folder import read_description
from attar.support.terminal import printable


def test_the_descriptors_are_the_published_ones(public_data):
    assert list(DESCRIPTORS) == (public_data / "aromma/labels_152.txt").read_text().splitlines()


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        ({"lead": ("jasmine",)}, "Did you mean jasmin"),
        ({"lead": ("rose",), "absent": ("Rose",)}, "two roles"),
        ({"lead": ("rose", "musk", "mint", "hay")}, "at most 3"),
    ],
)
def test_a_brief_refuses_what_cannot_be_scored(roles, message):
    with pytest.raises(AttarError, match=message):
        Brief(**roles)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("out.csv", "old")]


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    folder = tmp_path / "model"
    with atomic_folder(folder) as scratch:
        (scratch / "old").touch()
    with pytest.raises(RuntimeError), atomic_folder(folder) as scratch:
        (scratch / "half").touch()
        raise RuntimeError
    assert [one.name for one in folder.iterdir()] == ["old"]
    with atomic_folder(folder) as scratch:
        (scratch / "new").touch()
    assert sorted(one.name for one in tmp_path.rglob("*")) == ["model", "new"]


def test_a_model_of_a_later_format_says_to_upgrade(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 99}')
    with pytest.raises(AttarError, match="upgrade"):
        read_description(tmp_path)


def test_escape_codes_do_not_reach_the_terminal():
    assert printable("a\x1b[2Jb\nc") == "a\ufffd[2Jb\nc"
