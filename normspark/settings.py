"""The base of every validated group of settings."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Immutable settings that refuse unknown keys. Every `Path` field is an input file or folder."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    def input_paths(self) -> Iterator[Path]:
        """The files and folders whose content decides what these settings produce."""
        for _, value in self:
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, Path):
                    yield item
                elif isinstance(item, Settings):
                    yield from item.input_paths()
