"""The tables of docs/settings.md come from the settings classes. Running this file writes them again."""

import json
from pathlib import Path
from typing import Literal, get_args, get_origin

from normspark.concepts.settings import ConceptSettings
from normspark.config import Config, ScopeSettings
from normspark.genes.settings import GeneSettings
from normspark.settings import Settings
from normspark.taxa.settings import TaxonSettings

PAGE = Path(__file__).parent.parent / "docs/settings.md"
START = "<!-- python tests/test_settings_page.py writes the rest of this page -->\n"
NAMED = {"models": [ConceptSettings, GeneSettings, TaxonSettings], "scopes": [ScopeSettings]}


def inner_settings(annotation):
    options = (annotation, *get_args(annotation))
    return [kind for kind in options if isinstance(kind, type) and issubclass(kind, Settings)]


def choices(annotation):
    if get_origin(annotation) is Literal:
        return [f"`{value}`" for value in get_args(annotation)]
    return [choice for part in get_args(annotation) for choice in choices(part)]


def tables(kind, path=()):
    heading = f"`[{'.'.join(path)}]`" if path else "Top level"
    if "kind" in kind.model_fields:
        heading += f' with `kind = "{kind.model_fields["kind"].default}"`'
    lines, later = [f"\n## {heading}\n\n| Key | Default | Meaning |\n|---|---|---|\n"], []
    for name, field in kind.model_fields.items():
        if kind is Config and name in NAMED:
            later += [tables(inner, (name, "NAME")) for inner in NAMED[name]]
        elif nested := inner_settings(field.annotation):
            later.append(tables(nested[0], (*path, name)))
        elif name != "kind":
            assert field.description, f"{kind.__name__}.{name} has no description"
            default = "required" if field.is_required() else f"`{json.dumps(field.default)}`"
            options = f" ({', '.join(found)})" if (found := choices(field.annotation)) else ""
            lines.append(
                f"| `{name}` | {default.replace('`null`', 'none')} | {field.description}{options} |\n"
            )
    return "".join(lines + later)


def test_the_page_lists_every_key():
    assert PAGE.read_text().partition(START)[2] == tables(Config), f"run python {__file__}"


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text().partition(START)[0] + START + tables(Config))
