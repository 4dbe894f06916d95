"""The base of every validated group of settings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Immutable settings that refuse unknown keys. Every `Path` field is an input file or folder."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def from_options(cls, **options: object) -> Self:
        """From a command's options, where None means that the default holds."""
        return cls.model_validate({name: value for name, value in options.items() if value is not None})

    def input_paths(self) -> Iterator[Path]:
        """The files and folders whose content decides what these settings produce."""
        for _, value in self:
            for item in value if isinstance(value, list | tuple) else [value]:
                if isinstance(item, Path):
                    yield item
                elif isinstance(item, Settings):
                    yield from item.input_paths()
