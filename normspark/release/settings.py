"""Settings of the tables that a release derives from its mentions."""

from pydantic import Field

from normspark.settings import Settings

MICROBES = {
    "Bacteria": 2,
    "Archaea": 2157,
    "Viruses": 10239,
    "Fungi": 4751,
    "Amoebozoa": 554915,
    "Apicomplexa": 5794,
    "Bacillariophyta": 2836,
    "Ciliophora": 5878,
    "Dinophyceae": 2864,
    "Euglenozoa": 33682,
    "Fornicata": 207245,
    "Oomycota": 4762,
    "Parabasalia": 5719,
}


class DerivedSettings(Settings):
    """Which mentions in one sentence make a co-occurrence."""

    subjects: list[str] = Field(
        [f"NCBITaxon:{taxon}" for taxon in MICROBES.values()],
        min_length=1,
        description="The first of a pair: entity types, or concept ids with everything under them",
    )
    objects: list[str] = Field(
        ["habitat", "phenotype"], min_length=1, description="The second of a pair, given likewise"
    )
