import pytest
from hypothesis import given
from hypothesis import strategies as st

from xiaoda.assistant import Assistant
from xiaoda.graph.answer import Focus
from xiaoda.graph.quantities import Quantity, quantity_in
from xiaoda.home import Home
from xiaoda.serving.template import create_assistant

FILES = {
    "sights.csv": """名称,别名,门票,开放时间,地址,周边景点,建议游玩时间
云溪园,云园,旺季60元，淡季40元,8:30-17:00,青川市东湖区园林路1号,白塔寺、东湖公园,3小时
白塔寺,,15元,6:00-22:00,青川市东湖区塔前街9号,云溪园,40分钟
东湖公园,,免费,全天,青川市东湖区环湖路,,半天
石林馆（地质博物馆）,,120元,9:00-16:00,青川市西山区学院路3号,,1天
""",
    "books.tsv": "星河\t作者\t林远\n旧城\t作者\t林远\n林远\t籍贯\t宜宾\n星河\t价格\t45元\n"
    "K20\t最高温度\t90度\n"
    "K20\t重量\t1.2公斤\nK200\t重量\t800克\n长风（小说）\t作者\t苏青\n长风（诗集）\t作者\t何川\n",
}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("graph"))
    create_assistant(home.root)
    for name, text in FILES.items():
        (home.data / "graph" / name).write_text(text)
    graph = Assistant(home).graph
    graph.update()
    return graph


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("白塔寺多少钱", "15元"),
        ("请问一下白塔寺几点关门呀", "6:00-22:00"),
        ("白塔寺怎么走", "青川市东湖区塔前街9号"),
        ("青川白塔寺要玩多久", "40分钟"),
        ("雲園的門票", "旺季60元，淡季40元"),
        ("云溪园淡季门票多少", "旺季60元，淡季40元"),
        ("地质博物馆门票", "120元"),
        ("东湖要门票吗", "免费"),
        ("白塔寺附近有什么好玩的", "云溪园"),
        ("ｋ２００有多重", "800克"),
        ("《星河》是谁写的", "林远"),
        # Two hops.
        ("星河的作者是哪里人", "宜宾"),
        ("云溪园周边景点的门票", "15元 免费"),
        # From a value to its things.
        ("林远写了哪些书", "星河 旧城"),
        ("哪个景点的门票是15元", "白塔寺"),
        ("西山区有哪些景点", "石林馆（地质博物馆）"),
        ("哪些景点免费", "东湖公园"),
        ("门票超过60元的有哪些", "石林馆（地质博物馆）"),
        ("哪些景点周边有东湖公园", "云溪园"),
        ("云溪园附近有哪些免费的景点", "东湖公园"),
        # Comparisons and superlatives.
        ("云溪园和白塔寺哪个便宜", "白塔寺"),
        ("K20和K200哪个更重", "K20"),
        ("白塔寺跟石林馆的门票分别是多少", "15元 120元"),
        ("门票最贵的是哪个", "石林馆（地质博物馆）"),
        ("东湖区最贵的景点", "云溪园"),
        ("云溪园附近最贵的景点", "白塔寺"),
        ("游玩时间最短的景点是哪个", "白塔寺"),
    ],
)
def test_a_question_is_answered(graph, question, answers):
    told = graph.ask(question)
    assert (" ".join(told.answers), told.standing in ("sure", "likely")) == (answers, True)


@pytest.mark.parametrize(
    "question",
    [
        "白塔寺可以带宠物吗",
        "白塔寺门票怎么退",
        "白塔寺有厕所吗",
        "我昨天去了白塔寺",
        "哪个快递最便宜",
        "运费多少钱",
        "K2000有多重",
        "台灯多少钱",
        "",
    ],
)
def test_a_question_about_something_else_gets_no_value(graph, question):
    told = graph.ask(question)
    assert not (told and told.answers)


def test_two_things_of_one_name_are_offered_and_each_option_is_answered(graph):
    options = graph.ask("长风的作者是谁").options
    assert sorted(graph.ask(option).answers[0] for option in options) == ["何川", "苏青"]


WORDS = "云溪园 白塔寺 K20 长风 和 比 最 贵 重 门票 附近 哪些 多少 50元 以下 "
WORDS += "免费 它 呢 的 东湖区 % _ ? 😀"


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=7), st.sampled_from([None, "云溪园", "无"])
)
def test_any_question_gets_words_or_nothing(graph, words, thing):
    told = graph.ask("".join(words), Focus(thing, "门票"))
    assert told is None or told.text


@pytest.mark.parametrize(
    ("value", "quantity"),
    [
        ("￥1,299.00", ("元", 1299)),
        ("1.5万元", ("元", 15000)),
        ("1.2米以下儿童免票，11月1日起成人35元", ("元", 35)),
        ("免费开放", ("元", 0)),
        ("两斤", ("克", 1000)),
        ("0.5小时 - 1小时", ("分钟", 30)),
        ("1420年建成", ("year", 1420)),
        ("3年", ("分钟", 3 * 525_600)),
        ("1200万人", ("人", 12_000_000)),
        ("-5", ("", -5)),
        ("08:30-17:00", None),
        ("010-85007421", None),
    ],
)
def test_quantities(value, quantity):
    assert quantity_in(value) == (quantity and Quantity(*quantity))


@given(st.integers(0, 10**6))
def test_a_weight_is_the_same_in_any_unit(grams):
    assert quantity_in(f"{grams / 1000:f} KG") == quantity_in(f"{grams}克") == Quantity("克", grams)


def test_an_attribute_is_not_taken_for_its_opposite(graph):
    assert graph.ask("K20的最高温度是多少").standing == "sure"
    assert graph.ask("K20的最低温度是多少").standing == "guess"
