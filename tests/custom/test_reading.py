import numpy as np
import pytest

from attar.custom.reading import Columns, read_dataset
from attar.custom.splits import hold_out, scaffold
from attar.support.errors import AttarError


@pytest.fixture
def read(tmp_path):
    def from_text(text, **columns):
        (tmp_path / "data.csv").write_text(text, "utf-8")
        return read_dataset(tmp_path / "data.csv", Columns(**columns))

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        'SMILES,SENTENCE\n OCC,"sweet,alcoholic"\nCCS,onion\n',
        "SMILES,SENTENCE\nCCO,sweet,alcoholic\nCCS,onion\n",
        "id;Name;smiles;odor\n1;a;CCO;Sweet, alcoholic, sweet\n2;b;CCS;onion\n",
        "smiles,labels\nCCO,\"['sweet', 'alcoholic']\"\nCCS,['onion']\n",
        'CCO,"sweet,alcoholic"\nCCS,onion\n',
        "name\tsentence\nethanol\tsweet|alcoholic\nCCS\tonion\n",
    ],
)
def test_sentences_as_people_save_them(read, text):
    examples = read(text).examples
    assert examples.smiles == ["CCO", "CCS"]
    assert examples.sentences == [("sweet", "alcoholic"), ("onion",)]


@pytest.mark.parametrize(
    ("columns", "task", "labels"),
    [
        (("act",), "classes", ("Active", "Inactive")),
        (("ester", "sulfur"), "labels", ("ester", "sulfur")),
        (("value", "is_valid"), "numbers", ("value",)),
        (("value", "act"), "classes", ("Active", "Inactive")),
    ],
)
def test_the_task_is_found(write, tmp_path, columns, task, labels):
    examples = read_dataset(write(tmp_path / "d.csv", "SMILES", *columns)).examples
    assert (examples.task, examples.labels) == (task, labels)


def test_a_doubtful_target_is_asked_for(write, tmp_path):
    with pytest.raises(AttarError, match="--target: ester, value"):
        read_dataset(write(tmp_path / "d.csv", "SMILES", "ester", "value"))


def test_an_index_is_no_target_and_a_label_may_be_called_chemical(read):
    data = read(",smiles,chemical,sweet\n0,CCO,0,1\n1,CCS,1,\n2,CCC,yes,0\n")
    assert data.examples.labels == ("chemical", "sweet")
    np.testing.assert_array_equal(data.examples.values, [[0, 1], [1, np.nan], [1, 0]])


def test_numbers(read):
    assert read("smiles;y\nCCO;1,5\nCCS;2,250\n").examples.values.tolist() == [[1.5], [2.25]]
    assert read("smiles,y\nCCO,1\nCCS,3\n", task="classes").examples.labels == ("1", "3")
    assert read("smiles,class\nCCO,1\nCCS,3\n").examples.task == "classes"
    with pytest.raises(AttarError, match="row 3, y: '>10' is not a number"):
        read("smiles,y\nCCO,1.5\nCCS,>10\nCCC,3\n")


def test_unusable_rows_are_reported_and_keep_the_rest_aligned(read):
    data = read("smiles,class\nCCO,a\nC1CC(,b\nCCN,NA\nCCS,B\n,a\nCCC,b\nCCF,b\n")
    assert data.rows == [2, 5, 7, 8] and [row for row, _ in data.skipped] == [3, 4, 6]
    assert [data.examples.describe(row) for row in range(4)] == ["a", "b", "b", "b"]
    assert "row 4: the label is missing" in data.remarks[1].message
    assert [remark.code for remark in data.remarks] == ["rows_left_out"] * 3


def test_split_columns(read):
    assert read("smiles,y,set\nCCO,5,train\nCCS,7,Test\n").held_out.tolist() == [False, True]
    doubtful = read("smiles,y,part\nCCO,5,train\nCCS,7,maybe\n", split="part")
    assert "row 3, part: 'maybe' is not train or test" in doubtful.split_problem


@pytest.mark.parametrize("by_scaffold", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_split_shares_no_molecule_or_scaffold(molecules, write, tmp_path, by_scaffold, seed):
    mirror = [{"SMILES": f"CC[C{mark}H](C)S", "act": "Active"} for mark in ("@", "@@")]
    file = write(tmp_path / "d.csv", "SMILES", "act", rows=molecules * 2 + mirror)
    examples = read_dataset(file).examples
    held = hold_out(examples, by_scaffold, 0.3, seed)
    keys = np.array([scaffold(one) if by_scaffold else one for one in examples.smiles])
    assert not set(keys[held]) & set(keys[~held]) and held[-1] == held[-2]
    assert examples.values[held].sum(axis=0) == pytest.approx([13, 24], abs=2)


def test_factor_xa_needs_no_options(public_data):
    data = read_dataset(public_data / "fxa" / "fxa_ic50_processed.csv")
    assert (data.columns.targets, data.held_out.sum(), len(data.examples)) == (["act"], 426, 2129)
