"""One HTTP download into memory: timeouts, bounded retries, a size limit and a progress bar."""

import time

import requests
import urllib3
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from rsreduce import __version__
from rsreduce.catalogue.archives import LimitedBuffer, check_size
from rsreduce.catalogue.failures import Unusable

TIMEOUT_SECONDS = 20.0
# A transfer gets TIMEOUT_SECONDS, and a further second for this many bytes received.
SLOWEST_RATE = 1000
# One try follows each pause.
PAUSES_SECONDS = (0.0, 1.0, 3.0)

_CHUNK_BYTES = 16384


class _Passing(Unusable):
    """A failure that another try may not meet."""


def download(url: str) -> bytes:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        for attempt, pause in enumerate(PAUSES_SECONDS, start=1):
            time.sleep(pause)
            label = url.rpartition("/")[2] + (f" (try {attempt})" if attempt > 1 else "")
            try:
                return _try_once(url, progress, label)
            except _Passing as error:
                last_failure = error
    raise Unusable(f"{last_failure} ({len(PAUSES_SECONDS)} tries)")


def _try_once(url: str, progress: Progress, label: str) -> bytes:
    task = progress.add_task(label, total=None)
    body = LimitedBuffer()
    answered = False
    try:
        headers = {"User-Agent": f"rsreduce/{__version__}"}
        with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
            answered = True
            _check_answer(url, response)
            length = response.headers.get("Content-Length", "")
            if length.isdecimal():
                check_size(int(length))
                progress.update(task, total=int(length))
            deadline = time.monotonic() + TIMEOUT_SECONDS
            # Unlike `iter_content`, this returns what has come without waiting for a full chunk.
            while chunk := response.raw.read1(_CHUNK_BYTES, decode_content=True):
                progress.advance(task, body.write(chunk))
                if time.monotonic() > (deadline := deadline + len(chunk) / SLOWEST_RATE):
                    raise _Passing(f"the server sent less than {SLOWEST_RATE:,} bytes a second")
    except requests.exceptions.SSLError as error:
        raise Unusable(f"no trusted TLS connection could be made ({error})") from error
    except requests.TooManyRedirects as error:
        raise Unusable("it redirects without end") from error
    except requests.Timeout as error:
        raise _Passing(f"no answer came in {TIMEOUT_SECONDS:g} s") from error
    except ValueError as error:
        raise Unusable("it is not a valid URL") from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        reason = "the transfer stalled or broke off" if answered else "the connection failed"
        raise _Passing(reason) from error
    finally:
        progress.remove_task(task)
    data = body.getvalue()
    if data[:1024].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise Unusable("the server sent a web page in place of the file")
    return data


def _check_answer(url: str, response: requests.Response) -> None:
    if url.startswith("https:") and not response.url.startswith("https:"):
        raise Unusable("it redirects to an address without TLS")
    status = response.status_code
    if status != 200:
        failure = _Passing if status >= 500 or status in (408, 429) else Unusable
        raise failure(f"the server answered HTTP {status}")
