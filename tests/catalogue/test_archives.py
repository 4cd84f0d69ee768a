import sys
import zipfile
from importlib.util import find_spec

import ncompress
import pytest

from rsreduce.catalogue import archives
from rsreduce.catalogue.entries import find_entry
from rsreduce.catalogue.fetch import fetch
from rsreduce.errors import RunError
from tests.catalogue.samples import DATA, LEGACY, TOY, ZIP, kept, rarred, toy, zipped

PACKERS = {
    "toy.data": lambda data: data,
    "toy.data.Z": ncompress.compress,
    "toy.rar": lambda data: rarred("Toy\\toy.data", data),
}
needs_rar = pytest.mark.skipif(not find_spec("unrar"), reason="unrar2-cffi is not installed")
PACKED = ["toy.data.Z", pytest.param("toy.rar", marks=needs_rar)]


@pytest.mark.parametrize("packed", PACKED)
@pytest.mark.parametrize("in_zip", [True, False])
def test_a_packed_file_is_unpacked(uci, cache, packed, in_zip):
    data = PACKERS[packed](DATA)
    place = ZIP if in_zip else LEGACY.replace("toy.data", packed)
    uci.answers = {place: [zipped({packed: data}) if in_zip else data]}
    assert fetch(toy(packed=packed)) == [DATA]
    assert kept(cache) == ["toy.data"]


@pytest.mark.parametrize("packed", PACKED)
def test_a_damaged_packed_file_is_refused(uci, cache, packed):
    whole = PACKERS[packed](DATA)
    for damaged in (b"", b"words", whole[:-12], whole[:-12] + b"\xff" * 12):
        uci.answers = {ZIP: [zipped({packed: damaged})]}
        with pytest.raises(RunError):
            fetch(toy(packed=packed))
        assert kept(cache) == []


def test_a_zip_damaged_at_any_byte_gives_the_right_data_or_a_reason():
    whole = zipped({"toy.data": DATA})
    for place in range(len(whole)):
        damaged = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        try:
            assert archives.from_zip(damaged, "toy.data") == DATA
        except archives.Unusable as reason:
            assert str(reason)


@pytest.mark.parametrize("packed", ["toy.data", *PACKED])
def test_an_oversized_member_is_refused(uci, cache, monkeypatch, packed):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    uci.answers = {ZIP: [zipped({packed: PACKERS[packed](bytes(2 * 10**6))})]}
    with pytest.raises(RunError, match="limit of 1 MB"):
        fetch(TOY if packed == "toy.data" else toy(packed=packed))
    assert kept(cache) == []


@needs_rar
def test_a_rar_member_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 0)
    with pytest.raises(archives.Unusable, match="limit"):
        archives.unpack(PACKERS["toy.rar"](DATA), "toy.rar", "toy.data")


def test_a_method_that_cannot_be_limited_is_refused():
    with pytest.raises(archives.Unusable, match="other than deflate"):
        archives.from_zip(zipped({"toy.data": DATA}, zipfile.ZIP_BZIP2), "toy.data")


def test_without_a_rar_reader_the_error_says_what_to_put_where(uci, cache, monkeypatch):
    monkeypatch.setitem(sys.modules, "unrar.cffi", None)
    uci.answers = {ZIP: [zipped({"toy.rar": PACKERS["toy.rar"](DATA)})]}
    entry, path = toy(packed="toy.rar", confirmed=False), cache / "toy" / "toy.data"
    with pytest.raises(RunError, match=r"(?s)unrar2-cffi.*inside toy\.rar") as failure:
        fetch(entry)
    assert str(failure.value).endswith(f"save it as {path}")
    path.write_bytes(DATA)
    assert fetch(entry) == [DATA]


@pytest.mark.parametrize(
    ("name", "place", "members"),
    [
        ("shuttle", "148/statlog+shuttle.zip", ["shuttle.trn.Z", "shuttle.tst"]),
        ("musk2", "75/musk+version+2.zip", ["clean2.data.Z"]),
    ],
)
def test_ucis_own_z_files(reference, uci, name, place, members):
    folder = reference / "uci" / name
    archive = zipped({member: (folder / member).read_bytes() for member in members})
    uci.answers = {f"/static/public/{place}": [archive]}
    expected = [(folder / member.removesuffix(".Z")).read_bytes() for member in members]
    assert fetch(find_entry(name)) == expected


@needs_rar
def test_scadi_with_other_line_ends_in_a_rar_in_a_zip(reference, uci):
    data = (reference / "uci" / "scadi" / "SCADI.csv").read_bytes().replace(b"\n", b"\r\n")
    archive = zipped({"SCADI-Dataset.rar": rarred("SCADI-Dataset\\SCADI.csv", data)})
    uci.answers = {"/static/public/446/scadi.zip": [archive]}
    assert fetch(find_entry("scadi")) == [data]
