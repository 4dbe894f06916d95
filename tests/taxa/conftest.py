import pytest

from normspark import storage
from normspark.annotator import Annotator
from normspark.taxa.settings import TaxonSettings
from normspark.taxa.train import train_taxa

# id, parent, rank, scientific name, then other names as "class=name". Most ranks between them are left out.
TAXA = [
    (1, 1, "no rank", "root"),
    (2, 1, "superkingdom", "Bacteria", "blast name=bacteria"),
    (77133, 2, "species", "uncultured bacterium"),
    (561, 2, "genus", "Escherichia"),
    (562, 561, "species", "Escherichia coli", "synonym=Bacillus coli", "type material=ATCC 11775"),
    (83333, 562, "strain", "Escherichia coli K-12"),
    (511145, 83333, "no rank", "Escherichia coli str. K-12 substr. MG1655"),
    (83334, 562, "serotype", "Escherichia coli O157:H7"),
    (37762, 562, "no rank", "Escherichia coli B"),
    (1279, 2, "genus", "Staphylococcus"),
    (
        1280,
        1279,
        "species",
        "Staphylococcus aureus",
        "authority=Micrococcus aureus (Rosenbach 1884) Zopf 1885",
    ),
    *((900 + n, 1279, "species", f"Staphylococcus sp. S{n}") for n in range(10)),
    (1578, 2, "genus", "Lactobacillus"),
    (1582, 1578, "species", "Lactobacillus casei"),
    (29397, 1578, "species", "Lactobacillus lactis"),
    (1357, 2, "genus", "Lactococcus"),
    (1358, 1357, "species", "Lactococcus lactis"),
    (1359, 1358, "subspecies", "Lactococcus lactis subsp. cremoris"),
    (1485, 2, "genus", "Clostridium"),
    (1496, 1485, "species", "[Clostridium] difficile"),
    (1386, 2, "genus", "Bacillus"),
    (1409, 1386, "species", "Bacillus sp."),
    (1423, 1386, "species", "Bacillus subtilis"),
    (570, 2, "genus", "Klebsiella"),
    (2885105, 570, "species", "Klebsiella species"),
    (10239, 1, "superkingdom", "Viruses"),
    (11103, 10239, "species", "Hepatitis C virus"),
    (12814, 10239, "species", "Respiratory syncytial virus"),
    (85708, 10239, "species", "Porcine circovirus 2"),
    (227859, 10239, "species", "SARS coronavirus"),
    (2759, 1, "superkingdom", "Eukaryota"),
    (5758, 2759, "genus", "Entamoeba"),
    (110766, 5758, "species", "Entamoeba coli"),
    (4751, 2759, "kingdom", "Fungi"),
    (47745, 4751, "genus", "Bulgaria"),
    (47746, 47745, "species", "Bulgaria inquinans"),
    (100026, 4751, "genus", "Hysterium"),
    *((920 + n, 100026, "species", f"Hysterium sp. H{n}") for n in range(10)),
    (33208, 2759, "kingdom", "Metazoa"),
    (6754, 33208, "genus", "Cancer"),
    (6755, 6754, "species", "Cancer pagurus", "genbank common name=edible crab"),
    (55087, 33208, "genus", "Bacillus"),
    (7214, 55087, "species", "Bacillus rossius"),
    (7215, 33208, "genus", "Drosophila"),
    (7227, 7215, "species", "Drosophila melanogaster"),
    (7240, 7215, "species", "Drosophila simulans"),
    (59837, 33208, "species", "Leiostomus xanthurus", "genbank common name=spot"),
    (40674, 33208, "class", "Mammalia"),
    (9606, 40674, "species", "Homo sapiens"),
    (9685, 40674, "species", "Felis catus"),
    (337687, 40674, "superfamily", "Muroidea"),
    (10066, 337687, "family", "Muridae"),
    (39107, 10066, "subfamily", "Murinae"),
    (10088, 39107, "genus", "Mus", "common name=mice"),
    (862507, 10088, "subgenus", "Mus"),
    (10090, 862507, "species", "Mus musculus"),
    (10041, 337687, "species", "Peromyscus leucopus"),
]
MERGED = [(662101, 562)]


@pytest.fixture(scope="session")
def taxdump(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taxdump")
    names = []
    for taxon, _, _, scientific, *others in TAXA:
        for name_class, name in [("scientific name", scientific), *(other.split("=") for other in others)]:
            names.append((taxon, name, "", name_class))
    for file, rows in ("nodes", [taxon[:3] for taxon in TAXA]), ("names", names), ("merged", MERGED):
        (folder / f"{file}.dmp").write_text("".join("\t|\t".join(map(str, row)) + "\t|\n" for row in rows))
    return folder


@pytest.fixture(scope="session")
def annotator(taxdump, tmp_path_factory):
    """Trained with no examples, saved and loaded again."""
    folder = tmp_path_factory.mktemp("taxon")
    (folder / "lines.tsv").write_text("#species\tnames\nspecies:ncbi:10090\tXY12 cells|XY12 cell line\n")
    storage.save(
        train_taxa(TaxonSettings(taxdump=taxdump, cell_lines=folder / "lines.tsv")), folder / "model"
    )
    return Annotator.load(folder / "model")


@pytest.fixture(scope="session")
def model(annotator):
    return next(iter(annotator.models.values()))
