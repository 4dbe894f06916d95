import pytest

from normspark.text.batch import Batch


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We gave tumor necrosis factor-α (TNF-α) daily.", {"TNF-α": "tumor necrosis factor-α"}),
        ("The hepatitis C virus [HCV; n = 3] spread.", {"HCV": "hepatitis C virus"}),
        (
            "Loss of sonic hedgehog (Shh) and aquaporin 2 (AQP2).",
            {"Shh": "sonic hedgehog", "AQP2": "aquaporin 2"},
        ),
        ("It rose (P < 0.05) in men (45%) and in Spain (UK).", {}),
        ("We saw (i) protein turnover, and (ii) growth in vitro (iv).", {}),
        ("Computed tomography. Scans (CT) were read.", {}),
    ],
)
def test_definitions(text, expected):
    batch = Batch([text])
    found = batch.abbreviations
    assert dict(zip(batch.texts(found.short), batch.texts(found.long), strict=True)) == expected


def test_a_definition_holds_in_its_own_document_in_either_number():
    batch = Batch(["LPS first. Lipopolysaccharides (LPSs), not LPS2 or lps.", "LPS alone."])
    uses = batch.abbreviations.uses[0]
    assert batch.texts(uses) == ["LPS", "LPSs"]
    assert batch.texts(batch.abbreviations.expand(uses)) == ["Lipopolysaccharides"] * 2
