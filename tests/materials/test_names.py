import csv

import pytest

from attar.chemistry.structure import without_stereo
from attar.materials.cas import is_valid, read_cas
from attar.materials.label import read_label
from attar.materials.names import close_matches, match_name
from attar.materials.table import entries


def match(text):
    return match_name(read_label(text).name)


def test_every_name_in_the_table_finds_its_own_entry():
    names = ((name, entry) for entry in entries() for name in (entry.name, *entry.synonyms))
    assert [name for name, entry in names if not match(name) or match(name).entry != entry] == []


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("ISO E SUPER® (IFF)", "Iso E Super"),
        ("Iso-E-Super - 250g - Some Shop", "Iso E Super"),
        ("Hedione(R) from Acme Aromas", "Hedione"),
        ("Ionone Beta", "beta-Ionone"),
        ("β-Ionone natural, ≥95%, FCC, FG", "beta-Ionone"),
        ("Hexenol cis-3", "cis-3-Hexenol"),
        ("(Z)-3-Hexen-1-ol", "cis-3-Hexenol"),
        ("Hexenyl-3-Cis Acetate", "cis-3-Hexenyl acetate"),
        ("trans-2-Hexen-1-al", "trans-2-Hexenal"),
        ("(R)-(+)-Limonene, 97%", "d-Limonene"),
        ("Carvone laevo", "l-Carvone"),
        ("C-12 MNA", "2-Methylundecanal"),
        ("Aldehyde C-11 Undecanal", "Undecanal"),
        ("Eugenol iso", "Isoeugenol"),
        ("Pyrazine, 2-acetyl-", "2-Acetylpyrazine"),
        ("2 3-Dimethyl Pyrazine", "2,3-Dimethylpyrazine"),
        ("Musk T / Ethylene Brassylate", "Ethylene brassylate"),
        ("Linalool ex Ho Wood", "Linalool"),
        ("Linalool (oxide)", "Linalool oxide"),
        ("Vanillin (Powder)", "Vanillin"),
        ("Acétate de benzyle", "Benzyl acetate"),
        ("Oil of Bergamot", "Bergamot oil"),
        ("Pepper Black EO", "Black pepper oil"),
        ("Rose Abs. Morocco", "Rose absolute"),
        ("Cedarwood, Atlas", "Atlas cedarwood oil"),
        ("Orange, Sweet (Citrus sinensis)", "Sweet orange oil"),
    ],
)
def test_ways_of_writing_a_name(written, plain):
    assert match(written).same
    assert match(written).entry == match(plain).entry


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Hedoine", "Hedione"),
        ("Vanilin", "Vanillin"),
        ("Benzyl salycilate", "Benzyl salicylate"),
        ("Lavendar oil", "Lavender oil"),
        ("Sandlewood oil", "Sandalwood oil"),
    ],
)
def test_an_obvious_typo_is_a_reported_guess(typed, meant):
    assert (match(typed).entry, match(typed).guess) == (match(meant).entry, "spelling")


@pytest.mark.parametrize(
    ("other", "known"),
    [
        ("citronellal", "citronellol"),
        ("hexanal", "hexanol"),
        ("Ethyl phenyl acetate", "Phenyl ethyl acetate"),
        ("Methyl brassylate", "Ethylene brassylate"),
        ("Ethyl dihydrojasmonate", "Methyl dihydrojasmonate"),
        ("Dimethyl phthalate", "Diethyl phthalate"),
        ("Menthyl anthranilate", "Methyl anthranilate"),
        ("Benzoyl acetate", "Benzyl acetate"),
        ("Dimethyl sulfite", "Dimethyl sulfide"),
        ("Ethyl caprate", "Ethyl caproate"),
        ("Camphane", "Camphene"),
        ("Helionol", "Helional"),
        ("Isohedione", "Hedione"),
        ("7-Methylcoumarin", "6-Methylcoumarin"),
        ("3-Octen-1-ol", "1-Octen-3-ol"),
        ("3-Isobutyl-5-methoxypyrazine", "2-Isobutyl-3-methoxypyrazine"),
        ("Methyl N-methylanthranilate", "Methyl anthranilate"),
        ("Phenol, 2-ethoxy-6-(1-propenyl)-", "Phenol"),
        ("Citral (DMA)", "Citral"),
        ("Vanillin replacer", "Vanillin"),
        ("Lilial (replacement)", "Lilial"),
        ("Linalool + Linalyl acetate", "Linalool"),
        ("Rose hip oil", "Rose oil"),
        ("Lemon myrtle oil", "Lemon oil"),
        ("Musk 2000", "Ambrette seed oil"),
    ],
)
def test_a_near_miss_is_never_merged(other, known):
    assert match(other) is None or match(other).entry != match(known).entry


def test_no_public_name_is_misspelt_into_another_molecule(public_data):
    wrong = []
    with (public_data / "goodscents" / "molecules.csv").open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream):
            found = match(row["name"])
            guessed = found and found.guess == "spelling" and found.entry.smiles
            if guessed and without_stereo(guessed) != without_stereo(row["IsomericSMILES"]):
                wrong.append(row["name"])
    assert wrong == []


@pytest.mark.parametrize(
    ("text", "name", "dilution", "solvent"),
    [
        ("Ambroxan 10% in DPG", "Ambroxan", 10, "DPG"),
        ("vanillin (10% TEC)", "vanillin", 10, "TEC"),
        ("10% Indole in ethanol", "Indole", 10, "ethanol"),
        ("Indole 0,5 % w/w DPG", "Indole", 0.5, "DPG"),
        ("Ambroxan in DPG 10%", "Ambroxan", 10, "DPG"),
        ("Galaxolide 50 IPM", "Galaxolide", 50, "IPM"),
        ("Oud 10% in Nagarmotha Oil from Acme", "Oud", 10, "Nagarmotha Oil"),
        ("Skatole 1:100", "Skatole", 1, None),
        ("Geosmin 100 ppm", "Geosmin", 0.01, None),
        ("Benzyl alcohol 10%", "Benzyl alcohol", 10, None),
        ("Eugenol 98%", "Eugenol", None, None),
        ("Farnesol min. 85%", "Farnesol", None, None),
        ("96% ethanol", "ethanol", None, None),
        ("Lavender 40/42", "Lavender 40/42", None, None),
    ],
)
def test_labels(text, name, dilution, solvent):
    label = read_label(text)
    assert (label.name, label.dilution, label.solvent) == (name, dilution, solvent)


def test_a_constituent_is_not_a_dilution():
    assert read_label("Orris butter 15% irone").dilution is None
    assert read_label("Orris butter (8% irones) 10% in IPM").dilution == 10


@pytest.mark.parametrize(
    "cell", ["1979-09-04 00:00:00", "9/4/1979", "04.09.1979", "4-Sep-79", "29102", "79094"]
)
def test_a_number_that_became_a_date_can_be_recovered(cell):
    assert "79-09-4" in read_cas(cell).possible


def test_check_digits():
    assert is_valid("78-70-6")
    assert not is_valid("78-70-5")
    assert read_cas("0000078–70–06 / 121-33-5 / 121-33-4").stated == ("78-70-6", "121-33-5")


def test_close_matches():
    assert close_matches("Hedione Acme")[0] == "Hedione"
    assert close_matches("zzzz") == ()
