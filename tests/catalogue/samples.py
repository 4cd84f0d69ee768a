"""A small data set, and archives of it."""

import struct
import zipfile
import zlib
from dataclasses import replace
from io import BytesIO

from rsreduce.catalogue.cache import sha256
from rsreduce.catalogue.entries import DataFile, UciEntry

DATA = b"1,2,yes\n3,4,no\n5,6,no\n"
FILE = DataFile(name="toy.data", rows=3, sha256=sha256(DATA))
TOY = UciEntry(
    name="toy",
    title="Toy",
    credit="",
    zip="1/toy+set.zip",
    legacy="toys",
    files=[FILE],
    columns=3,
    classes=2,
)
ZIP = "/static/public/1/toy+set.zip"
LEGACY = "/ml/machine-learning-databases/toys/toy.data"


def toy(**changes):
    return replace(TOY, files=[replace(FILE, **changes)])


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def rarred(name, data):
    """A RAR 4 archive with one stored member. No free library writes the format."""

    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, len(body) + 7) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    sizes = len(data), len(data)
    member = struct.pack("<IIBIIBBHI", *sizes, 2, zlib.crc32(data), 0, 20, 0x30, len(name), 0x20)
    start = b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6))
    return start + block(0x74, 0x8000, member + name.encode()) + data + block(0x7B, 0x4000, b"")


def kept(cache):
    """The files in the cache, locks aside."""
    return sorted(path.name for path in cache.glob("*/*") if path.name != ".lock")
