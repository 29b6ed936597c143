"""A sweep's CSV, as spreadsheets save it."""

import csv

import pandas as pd
import pytest

import playground as pg
from playground.explore.reading import read_sweep

TABLE = pd.DataFrame(
    {
        "seed": [0, 1, 1200],
        "layout.grid": ["square", "hex", "hex"],
        "terrain.water_share": [0.4125, None, 0.5],
        "terrain.river_length": [1234.5, None, 17.0],
        "error": ["", "Too large; 1,000 is the limit.", ""],
    }
)
FORMS = {
    "clean": TABLE.to_csv(index=False),
    "quoted decimal commas": TABLE.to_csv(index=False, decimal=","),
    "semicolons": TABLE.to_csv(index=False, sep=";", decimal=","),
    "tabs": TABLE.to_csv(index=False, sep="\t"),
    "all quoted": TABLE.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "title": "My sweep, second try\n\n" + TABLE.to_csv(index=False) + ",,,,\n",
    "Windows": "\ufeffsep=;\r\n" + TABLE.to_csv(index=False, sep=";", lineterminator="\r\n"),
    "formatted": TABLE.to_csv(index=False, sep=";", decimal=",")
    .replace("0,4125", "41,25 %")
    .replace("1234,5", "1.234,5")
    .replace("1200", "1.200"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(FORMS[form].encode())
    pd.testing.assert_frame_equal(read_sweep(path), TABLE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'seed,scatter.trees\n0,900\n1,"1,234"\n', "line 3 of a.csv, scatter.trees is '1,234'"),
        (b"seed;scatter.trees\n0;1.234\n", "decimals or thousands"),
        (b"seed,terrain.slope\n0,1.5\nMean,1.5\n", "line 3 of a.csv, seed is 'Mean'"),
        (b'seed,terrain.slope\n0,1.5\n1,"2,5"\n', "must be a number such as 0.5"),
        (b"seed,seed\n0,1\n", "two columns named seed"),
        (b"seed,terrain.slope\n", "no rows"),
        ("seed\tterrain.slope\n0\t1\n".encode("utf-16"), "in UTF-8"),
        (b"", "no row of column names"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(content, message, tmp_path):
    (path := tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        read_sweep(path)


def test_charts_do_not_pass_over_a_metric_that_is_text():
    with pytest.raises(ValueError, match=r"terrain\.water_share holds text"):
        pg.Charts(TABLE.astype({"terrain.water_share": str}))


def test_a_users_own_metric_holds_numbers_though_some_are_infinite(tmp_path):
    (path := tmp_path / "a.csv").write_text("seed,to_harbour\n0,12.5\n1,inf\n2,#N/A\n")
    assert read_sweep(path)["to_harbour"].dropna().tolist() == [12.5]
