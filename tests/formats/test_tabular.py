import pytest

from normspark.errors import InputError
from normspark.formats.documents import read_annotated
from normspark.formats.tabular import read_names

EXAMPLES = [("crème, fraîche", ("OBT:1",)), ("soil", ("OBT:2", "OBT:3"))]


@pytest.mark.parametrize(
    "content",
    [
        'mention,concept_id\n"crème, fraîche",OBT:1\nsoil,OBT:2|OBT:3\n',
        "crème, fraîche\tOBT:1\nsoil\tOBT:2,OBT:3",
        "OBT:1\tcrème, fraîche\nOBT:2|OBT:3\tsoil\n",
        '\ufeffMy examples;\r\n\r\nConcept ID;TEXT\r\nOBT:1;crème, fraîche\r\n;\r\n"OBT:2;OBT:3";soil\r\n',
        "Mention française;Identifiant\ncrème, fraîche;OBT:1\nsoil;OBT:2+OBT:3\n",
        "id\ttext\tconcept_id\n1\tcrème, fraîche\tOBT:1\n2\tsoil\tOBT:2|OBT:3\n",
    ],
)
def test_every_way_of_saving_examples_gives_the_same(save, content):
    documents = list(read_annotated([save("examples.txt", content)]))
    assert [(d.annotations[0].quote(d.text), d.annotations[0].ids) for d in documents] == EXAMPLES
    assert len({document.id for document in documents}) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no examples"),
        ("cheese, soft,OBT:1\nsoil,OBT:2\n", "line 1: 3 cells"),
        ("Some prose, and more.\n", "no examples"),
        ("text,id\n,OBT:1\n", "line 2"),
    ],
)
def test_a_wrong_examples_table_is_named(save, content, message):
    with pytest.raises(InputError, match=f"examples.csv.*{message}"):
        list(read_annotated([save("examples.csv", content)]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("names.txt", "\ufeff2,4-D\r\n\r\n  cheese, soft \r\nname"),
        ("names.csv", 'Name\n"2,4-D"\n"cheese, soft"\nname\n'),
        ("names.csv", "2,4-D;;\n;;\n\n\n\n\ncheese, soft;;\nname;;\n"),
        ("names.csv", "My list;\n\nnote;TERM\nx;2,4-D\n;cheese, soft\ny;name\nz;\n"),
    ],
)
def test_every_way_of_saving_names_gives_the_same(save, name, content):
    assert read_names(save(name, content)) == ["2,4-D", "cheese, soft", "name"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("soil,too common\n", "line 1: several columns"),
        ("My list\nname\nsoil\n", "line 2: 'name' may be"),
        ('"soft\ncheese"\n', "line 1: a quotation mark"),
    ],
)
def test_an_ambiguous_list_is_not_guessed_at(save, content, message):
    with pytest.raises(InputError, match=message):
        read_names(save("names.csv", content))
