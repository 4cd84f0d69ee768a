"""Finds and loads a plug-in's code. Finding it runs none of it."""

import hashlib
import symtable
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.metadata import EntryPoint
from importlib.util import find_spec, spec_from_loader
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any

from rsreduce.errors import InputError, did_you_mean


@dataclass(frozen=True)
class Source(SourceLoader):
    """A module's text as it was when the run began, which later edits of the file do not reach."""

    module: str
    path: str
    text: bytes

    def get_filename(self, fullname: str) -> str:
        return self.path

    def get_data(self, path: str) -> bytes:
        return self.text


@dataclass(frozen=True)
class FileCode(MetaPathFinder):
    """A function in a file. It carries its text, so it also runs where the file is not."""

    function: str
    main: Source
    helpers: tuple[Source, ...]
    checksum: str

    def load(self) -> Callable[..., Any]:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
            # For what cannot be carried, such as a compiled extension beside the file.
            sys.path.append(str(Path(self.main.path).parent))
        return getattr(import_module(self.main.module), self.function)

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        for source in (self.main, *self.helpers):
            if source.module == fullname:
                return spec_from_loader(fullname, source)
        return None


@dataclass(frozen=True)
class InstalledCode:
    """A function that an installed package announces as an entry point."""

    target: str
    checksum: str

    def load(self) -> Callable[..., Any]:
        return EntryPoint("", self.target, "").load()


def read_file_code(path: Path, function: str) -> FileCode:
    """The file, with the modules beside it that it imports, directly or through one another."""
    if not path.is_file():
        hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*.py")))
        raise InputError(f"There is no plug-in file {path}.{hint}")
    path = path.resolve()
    text = path.read_bytes()
    finder = ModuleFinder(path=[str(path.parent)])
    try:
        names = symtable.symtable(text, str(path), "exec").get_identifiers()  # type: ignore[arg-type]
        finder.run_script(str(path))
    except (SyntaxError, ValueError, ImportError) as error:
        raise InputError(f"The plug-in {path.name} is not valid Python: {error}") from error
    if function not in names and b"import *" not in text:
        raise InputError(
            f"{path.name} has no function {function!r}.{did_you_mean(function, names)}"
        )
    files = {name: vars(module)["__file__"] for name, module in sorted(finder.modules.items())}
    helpers = tuple(
        Source(name, file, Path(file).read_bytes())
        for name, file in files.items()
        if name.partition(".")[0] not in {"__main__", "rsreduce", *sys.stdlib_module_names}
        and file
        and file.endswith(".py")
    )
    checksum = _checksum([text, *(helper.text for helper in helpers)])
    # A name of its own, so that two versions of one file can be set against each other.
    module = f"rsreduce_plugin_{_checksum([bytes(path), checksum.encode()])[:12]}"
    return FileCode(function, Source(module, str(path), text), helpers, checksum)


def read_installed_code(entry: EntryPoint) -> InstalledCode:
    package = find_spec(entry.module.partition(".")[0])
    if package is None:
        raise InputError(f"The reducer {entry.name!r} needs {entry.module}, which is not there.")
    folders = package.submodule_search_locations or []
    files = [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    texts = [file.read_bytes() for file in files or [Path(package.origin or "")] if file.is_file()]
    version = entry.dist.version if entry.dist else ""
    return InstalledCode(entry.value, _checksum([entry.value.encode(), version.encode(), *texts]))


def _checksum(texts: list[bytes]) -> str:
    return hashlib.sha256(b"\0".join(texts)).hexdigest()
