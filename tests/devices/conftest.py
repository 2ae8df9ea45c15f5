import pytest

import attar

RACK = """channel,name,dilution,normal level
1,Furfuryl mercaptan,0.1%,
2,Phenethyl alcohol,50%,
3,Vanillin,10%,
4,Guaiacol,1%,
5,Citral,10%,
6,cis-3-Hexenol,2%,
10,l-Carvone,5%,
11,Dipropylene glycol,100%,
,Calone,5%,
"""


@pytest.fixture
def rack_file(tmp_path):
    (tmp_path / "rack.csv").write_text(RACK)
    return tmp_path / "rack.csv"


@pytest.fixture(scope="module")
def rack(tmp_path_factory):
    (path := tmp_path_factory.mktemp("rack") / "rack.csv").write_text(RACK)
    return attar.load_rack(path)
