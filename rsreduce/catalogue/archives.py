"""Takes one named member out of a zip, .Z or RAR file, in memory and up to a size limit."""

import zipfile
import zlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

from rsreduce.catalogue.failures import NoRarReader, Unusable
from rsreduce.table.formats.lzw import unpack_z

# For a download and for what is unpacked from it. The catalogue's largest file has 4.6 MB.
MAX_MEGABYTES = 64


def check_size(n_bytes: int) -> None:
    if n_bytes > MAX_MEGABYTES * 10**6:
        raise Unusable(f"it holds more than the limit of {MAX_MEGABYTES} MB")


class LimitedBuffer(BytesIO):
    def write(self, chunk: Any) -> int:
        check_size(self.tell() + len(chunk))
        return super().write(chunk)


def from_zip(data: bytes, name: str) -> bytes:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            member = archive.getinfo(_find(name, archive.namelist()))
            check_size(member.file_size)
            # Only these methods unpack no more than is asked for, whatever the header claims.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unusable(f"{name} is packed by a method other than deflate")
            with archive.open(member) as stream:
                return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unusable(f"it is not a sound zip file ({error})") from error


def unpack(data: bytes, packed_name: str, name: str) -> bytes:
    """The file `name` out of the .Z or RAR file `packed_name`."""
    return _from_rar(data, name) if packed_name.endswith(".rar") else _from_z(data)


def _from_z(data: bytes) -> bytes:
    try:
        unpacked = unpack_z(data, MAX_MEGABYTES * 10**6)
    except ValueError as error:
        raise Unusable(f"it is not a sound .Z file ({error})") from error
    check_size(len(unpacked))
    return unpacked


def _from_rar(data: bytes, name: str) -> bytes:
    try:
        from unrar.cffi import rarfile, unrarlib
    except ImportError as error:
        raise NoRarReader("reading RAR needs unrar2-cffi, which is not installed") from error

    with TemporaryDirectory() as folder:
        path = Path(folder, "archive.rar")
        path.write_bytes(data)
        try:
            archive = rarfile.RarFile(path)
            member = archive.getinfo(_find(name, archive.namelist()))
            check_size(member.file_size)
            return archive.read(member)
        except (rarfile.RarFileError, unrarlib.BadRarFile) as error:
            raise Unusable("it is not a sound RAR file") from error


def _find(name: str, members: Iterable[str]) -> str:
    """The member of this name that lies in the fewest folders."""
    matches = [member for member in members if PureWindowsPath(member).name == name]
    if not matches:
        raise Unusable(f"it holds no {name}")
    return min(matches, key=len)
