"""`toprench conform --vectors`, against the tests' own reading of the recipes."""

import json

import pytest

from tests.clubs import files_of
from tests.spec.vector_files import FOLDER, cases, records
from toprench.cli import main


def write(folder, *more):
    return main(["conform", "--lang", "en", "--vectors", str(folder), *more])


def test_each_record_becomes_a_file_with_its_verdict_beside_it(tmp_path, capsys):
    folder = tmp_path / "new" / "vectors"
    assert write(folder, "--json") == 0
    event = json.loads(capsys.readouterr().out)
    assert event["records"] == len(list(folder.glob("*/*.toprench")))
    for name, expected in ("records", records().get), ("copies", files_of):
        written = json.loads((folder / name / "verdicts.json").read_bytes())["cases"]
        for case, vector in zip(written, cases(name), strict=True):
            assert case | {"files": vector["files"]} == vector
            files = [(folder / name / file).read_bytes() for file in case["files"]]
            assert files == expected(case["name"])
    for name in "README.md", "proofs.json":
        assert (folder / name).read_bytes() == (FOLDER / name).read_bytes()


@pytest.mark.parametrize("name", [".", "mine.txt", "mine.txt/below"])
def test_nothing_of_the_users_is_written_over(tmp_path, capsys, name):
    (tmp_path / "mine.txt").write_text("mine")
    assert write(tmp_path / name) == 2
    assert "folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_client_is_not_passed_over_in_silence(tmp_path, capsys):
    assert write(tmp_path / "vectors", "--", "client") == 2
    assert "runs no case" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())
