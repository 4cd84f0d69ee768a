"""The shipped experiment configs."""

from pathlib import Path


def shipped_configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}
