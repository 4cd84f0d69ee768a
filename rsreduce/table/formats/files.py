"""Reads a file's bytes, unpacks them, and hands them to the reader of their format."""

import bz2
import codecs
import gzip
import io
import lzma
import mmap
import re
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import webencodings

from rsreduce.errors import InputError
from rsreduce.table import limits
from rsreduce.table.formats.arff import is_arff, read_arff
from rsreduce.table.formats.delimited import read_delimited
from rsreduce.table.formats.excel import read_excel
from rsreduce.table.formats.frames import read_parquet
from rsreduce.table.formats.lzw import unpack_z
from rsreduce.table.formats.scans import Bytes, has_lone_return, holds, is_utf8
from rsreduce.table.options import TableOptions
from rsreduce.table.sheet import Sheet

_UNPACKERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_CHUNK_BYTES = 2**26
_LARGE = 2**22


def read_bytes(source: str | Path, lasting: bool) -> Bytes:
    """The content of a file, or of standard input for `-`.

    Unless it must be `lasting`, a large file is mapped rather than copied, and changes with it.
    """
    try:
        if source == "-":
            return _read_stream(sys.stdin.buffer)
        limits.check_bytes(size := Path(source).stat().st_size)
        with Path(source).open("rb") as stream:
            if size > _LARGE and not lasting:
                return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            # A pipe or a device has no size.
            return stream.read() if size else _read_stream(stream)
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from error


def read_sheet(content: Bytes, options: TableOptions, file: Path | None = None) -> Sheet:
    """The format is told by the content, whatever the file is called."""
    data = _unpack(content)
    if data[:4] == data[-4:] == b"PAR1":
        return read_parquet(data[:])
    if data[:4] == b"PK\x03\x04":
        return read_excel(data[:], options)
    if data[:4] == b"\xd0\xcf\x11\xe0":
        raise InputError("This is an .xls or a locked workbook. Save it as .xlsx or .csv.")
    data = _as_utf8(data, options.encoding)
    limits.check_lines(data)
    if is_arff(data):
        return read_arff(str(data, "utf-8-sig").replace("\r", ""))
    return read_delimited(data, options, file if data is content and len(data) > _LARGE else None)


def _read_stream(stream: Any) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK_BYTES):
        chunks.append(chunk)
        limits.check_bytes(size := size + len(chunk))
    return b"".join(chunks)


def _unpack(data: Bytes) -> Bytes:
    try:
        if data[:2] == b"\x1f\x9d":
            limits.check_bytes(len(unpacked := unpack_z(data[:], limits.MAX_BYTES)))
            return unpacked
        for magic, unpacker in _UNPACKERS.items():
            if re.match(magic, data):
                stream = unpacker(io.BytesIO(data))
                start = stream.read(_CHUNK_BYTES)
                if len(start) < _CHUNK_BYTES:
                    return start
                # Seeking measures a large file without holding it.
                limits.check_bytes(stream.seek(limits.MAX_BYTES + 1))
                stream.seek(0)
                return stream.read()
    except InputError:
        raise
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"The compressed file is damaged: {error}.") from error
    return data


def _as_utf8(data: Bytes, encoding: str) -> Bytes:
    """The text in UTF-8 with LF or CRLF line ends. A byte-order mark overrules `encoding`."""
    # One pass tells that most files need nothing: their bytes are ASCII, with no zero among them.
    plain = np.frombuffer(data, np.int8).min(initial=1) > 0
    if encoding != "utf-8" or not (plain or is_utf8(data)):
        try:
            "".encode(encoding)  # Refuses codecs that are not for text, such as zlib.
            named = webencodings.Encoding(encoding, codecs.lookup(encoding))
            data = webencodings.decode(data[:], named, errors="strict")[0].encode()
        except LookupError:
            raise InputError(f"--encoding: there is no encoding {encoding!r}.") from None
        except UnicodeError as error:
            line = data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise InputError(
                f"Line {line} is not {encoding} text. Name the encoding, as in --encoding cp1252."
            ) from None
    if not plain and holds(data, b"\0"):
        line = data[: data.find(b"\0")].count(b"\n") + 1
        raise InputError(
            f"Line {line} holds a zero byte, so this is not {encoding} text. "
            "If it is UTF-16, give --encoding utf-16-le."
        )
    return data[:].replace(b"\r\n", b"\n").replace(b"\r", b"\n") if has_lone_return(data) else data
