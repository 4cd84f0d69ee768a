from dataclasses import replace
from pathlib import Path

import ncompress
import pytest

from rsreduce.catalogue.cache import cached_parts, sha256
from rsreduce.catalogue.fetch import fetch
from rsreduce.errors import RunError
from tests.catalogue.samples import DATA, LEGACY, TOY, kept, toy


@pytest.mark.parametrize("confirmed", [True, False])
def test_a_file_edited_in_the_cache_is_fetched_again(uci, cache, confirmed):
    uci.answers = {LEGACY: [DATA]}
    entry = toy(confirmed=confirmed)
    fetch(entry)
    (cache / "toy" / "toy.data").write_bytes(DATA.replace(b"3", b"9"))
    assert cached_parts(entry) is None
    assert fetch(entry) == [DATA]
    assert cached_parts(entry) == [DATA]


def test_an_unconfirmed_file_may_differ_and_its_hash_is_recorded(uci, cache):
    resaved = DATA.replace(b"\n", b"\r\n")
    uci.answers = {LEGACY: [resaved]}
    with pytest.raises(RunError, match="SHA-256"):
        fetch(TOY)
    assert fetch(toy(confirmed=False)) == [resaved]
    record = (cache / "toy" / "toy.data.sha256").read_text(encoding="utf-8")
    assert record == f"{sha256(resaved)}  toy.data\n"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (DATA.replace(b",", b",0,"), "5 columns, not 3"),
        (DATA.replace(b"yes", b"no"), "3 rows in 1 classes"),
        (DATA.replace(b"3", b"n/a"), "numbers of a1 are mixed"),
        (DATA.replace(b"4", b"inf"), "numbers of a2 are mixed"),
        (DATA[:-4], "a row has no class"),
        (b"\xff\xfe\x00", "not the expected table"),
    ],
)
def test_an_unconfirmed_file_must_have_its_shape(uci, cache, data, reason):
    uci.answers = {LEGACY: [data]}
    with pytest.raises(RunError, match=reason):
        fetch(toy(confirmed=False))
    assert kept(cache) == []


def test_a_line_above_the_header_is_refused(uci):
    uci.answers = {LEGACY: [b"title\n" + DATA]}
    with pytest.raises(RunError, match="not the expected table"):
        fetch(replace(toy(confirmed=False), header=True))


def test_a_write_that_fails_midway_leaves_nothing(uci, cache, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("1,2", encoding="utf-8")
        raise OSError("No space left on device")

    uci.answers = {LEGACY: [DATA]}
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(RunError, match=r"No space left.*RSREDUCE_CACHE"):
        fetch(TOY)
    assert kept(cache) == []


def test_a_mirror_folder_may_hold_the_packed_file_alone(cache, tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "toy.data.Z").write_bytes(ncompress.compress(DATA))
    assert fetch(toy(packed="toy.data.Z"), tmp_path) == [DATA]
