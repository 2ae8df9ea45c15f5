import pytest

from attar.language import entries
from attar.language.parser import notes_in, parse
from attar.support.errors import AttarError


def test_every_shipped_line_is_valid_and_loads_as_a_checked_one_would():
    for path in entries.SHIPPED.glob("*.txt"):
        assert set(entries.read_lexicon_file(path)) <= set(entries.shipped_lexicon().lines), (
            path.name
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_users_entries_win(tmp_path, encoding):
    path = tmp_path / "mine.txt"
    path.write_text("# mine\r\nRose = Tea / honey\r\nMémé's shed = tobacco # hers\r\n", encoding)
    assert parse("roses", [path]).lead == ("tea",)
    assert parse("mémé's shed", [path]).readings[0].source == "your lexicon"
    assert parse("rose").lead == ("rose",)


def test_standing_files_and_edits_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr("attar.support.user_files.user_folder", tmp_path.joinpath)
    tmp_path = tmp_path / "lexicon"
    tmp_path.mkdir()
    (tmp_path / "mine.txt").write_text("zorp = mint\n")
    assert notes_in("zorp") == ("mint",)
    (tmp_path / "mine.txt").write_text("zorp = smoky\n")
    assert parse("zorp").lead == ("smoky",)
    (tmp_path / "other.lex").write_text("zorp = pear\n")
    monkeypatch.setenv("ATTAR_LEXICON", str(tmp_path / "other.lex"))
    assert parse("zorp").lead == ("pear",)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("zorp: mint", "no '='"),
        ("zorp = minty", "Did you mean mint"),
        ("zorp =", "1 to 3"),
        ("= mint", "each phrase"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, says):
    path = tmp_path / "mine.txt"
    path.write_text(f"fine = rose\n{line}\n")
    with pytest.raises(AttarError, match=f"mine.txt, line 2: .*{says}"):
        parse("rose", [path])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(AttarError, match="Cannot read the lexicon"):
        parse("rose", [tmp_path / "gone.txt"])
