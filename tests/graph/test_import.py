import json

import pytest
from openpyxl import Workbook

from xiaoda.assistant import Assistant
from xiaoda.errors import XiaodaError
from xiaoda.graph.sheet import read_graph

TEAS = {"龙井": [("价格", "300元"), ("产地", "杭州")], "毛峰": [("价格", "120元")]}
TRIPLES = [["龙井", "价格", "300元"], ["龙井", "产地", "杭州"], ["毛峰", "价格", "120元"]]


def joined(separator):
    return "\n".join(map(separator.join, TRIPLES))


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        joined("\t"),
        joined(" ||| "),
        f"Subject,Predicate,Object\n\n{joined(',')}\n",
        f"茶叶知识\n实体;属性;值\n{joined(';')}",
        "\n".join(",".join([*each, "官网"]) for each in TRIPLES),
        json.dumps(TRIPLES),
        "\n".join(json.dumps(dict(zip("spo", each, strict=True))) for each in TRIPLES),
        "茶叶价目表\n\n序号,价格（元）,商品名称,,产地\n1,300,龙井,,杭州\n2,120,毛峰,,\n",
        "茶,价格,产地\n龙井,300元,杭州\n毛峰,120元,\n",
        '[{"name": "龙井", "价格": "300元", "产地": "杭州"}, {"name": "毛峰", "价格": "120元"}]',
    ],
)
def test_triples_and_tables_give_the_same_things(tmp_path, text, encoding):
    (tmp_path / "teas.txt").write_bytes(text.encode(encoding))
    assert read_graph(tmp_path / "teas.txt").things == TEAS


def test_a_workbook(tmp_path):
    workbook = Workbook()
    for row in [["名称", "价格(元)", "产地"], ["龙井", 300, "杭州"], ["毛峰", 120.0], [None, 5]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "teas.xls")
    sheet = read_graph(tmp_path / "teas.xls")
    assert (sheet.things, sheet.notes) == (TEAS, ["row 4: skipped, as it has no name"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("甲,乙,丙\n丁,戊,己\n", "--as triples or --as table"),
        ("龙井\n毛峰\n", "has no row with a thing and a value"),
        ("名称,价格\n龙井,300\n毛峰,1,200\n", "row 3 has more cells"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "teas.csv").write_text(text)
    with pytest.raises(XiaodaError, match=f"teas.csv.*{cause}"):
        read_graph(tmp_path / "teas.csv")


def test_an_import_updates_what_it_gives_and_can_be_undone(home, tmp_path):
    shop, file = Assistant(home), tmp_path / "teas.csv"

    def load(text, **options):
        file.write_text(text)
        return list(shop.import_graph(file, **options).counts.values())

    def told(*questions):
        shop.graph.update()
        return [(answer := shop.graph.ask(each)) and answer.answers for each in questions]

    assert told("台灯多少钱") == [["129元"]]
    load(f"{joined(',')}\n龙井,别名,西湖茶")
    assert load(joined(",")) == [0, 3, 0]
    assert load("龙井,价格,280元") == [1, 0, 1]
    assert told("西湖茶多少钱", "龙井的产地", "台灯多少钱") == [["280元"], ["杭州"], None]
    assert load("毛峰,价格,120元", alone=True, dry_run=True) == [0, 1, 3]
    load("毛峰,价格,120元", alone=True)
    assert told("西湖茶多少钱", "毛峰多少钱") == [None, ["120元"]]
    shop.things.history.undo()
    assert told("西湖茶多少钱") == [["280元"]]


def test_ending_the_demo_removes_its_things(home):
    shop = Assistant(home)
    shop.end_demo()
    assert list(shop.things.everything()) == []
