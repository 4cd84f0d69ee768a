"""Unpacks `.Z` files, the format of Unix compress."""

from io import BytesIO
from typing import Any


def unpack_z(data: bytes, limit: int) -> bytes:
    """The content, cut off soon after `limit` bytes. A damaged file raises ValueError."""
    import ncompress

    unpacked = BytesIO()

    # The input ends early, since an exception from a write can abort the whole process.
    class Packed(BytesIO):
        def read(self, size: Any = -1) -> bytes:
            return b"" if unpacked.tell() > limit else super().read(size)

    ncompress.decompress(Packed(data), unpacked)
    return unpacked.getvalue()
