"""The components in a Rasa project that is not a Xiaoda assistant."""

import asyncio
import os
from contextlib import contextmanager
from itertools import product

import pytest
import yaml
from rasa.core.agent import Agent
from rasa.model_training import train_nlu

CITIES = ["南京", "杭州", "成都", "西安", "武汉", "长沙"]
EXAMPLES = {
    "travel": [
        form.format(
            f'[{a}]{{"entity": "city", "role": "from"}}', f'[{b}]{{"entity": "city", "role": "to"}}'
        )
        for form, (a, b) in zip(
            ["从{}到{}的车票", "我想从{}市去{}市", "订{}飞{}的机票"] * 12,
            product(CITIES, CITIES),
            strict=True,
        )
    ],
    "music": [
        f"{verb}{what}"
        for verb in ("播放", "来一首", "我想听")
        for what in ("民谣", "老歌", "钢琴曲")
    ],
}
RULES = """
intents:
  - {intent: music, phrases: 老规矩}
  - {intent: not_in_the_data, phrases: 车票}
pinned:
  - {phrases: 停运, answer: 今日停运}
"""
OURS = [
    "TextNormalizer",
    "ChineseTokenizer",
    "FastTextFeaturizer",
    "EncoderFeaturizer",
    "FusedIntentClassifier",
    "BusinessRuleParser",
    "NumberExtractor",
    "SlotTagger",
]


@contextmanager
def inside(folder):
    before = os.getcwd()  # noqa: PTH109
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def ours(name, **options):
    return {"name": f"xiaoda.components.{name}", **options}


def trained(folder, pipeline):
    nlu = [
        {"intent": intent, "examples": "".join(f"- {text}\n" for text in texts)}
        for intent, texts in EXAMPLES.items()
    ]
    config = {"recipe": "default.v1", "language": "zh", "assistant_id": "a", "pipeline": pipeline}
    (folder / "nlu.yml").write_text(yaml.safe_dump({"version": "3.1", "nlu": nlu}))
    (folder / "config.yml").write_text(yaml.safe_dump(config))
    with inside(folder):
        agent = Agent.load(train_nlu("config.yml", "nlu.yml", "models"))
    return lambda text: asyncio.run(agent.parse_message(text))


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain-rasa")
    (folder / "data").mkdir()
    (folder / "data/business_rules.yml").write_text(RULES)
    return trained(folder, list(map(ours, OURS)))


def test_entities_lie_inside_words_and_point_into_the_typed_text(parse):
    text = "😀 我想從\n武漢市去南京市，１３９１２３４５６７８"
    result = parse(text)
    assert result["intent"]["name"] == "travel"
    assert {
        (e["entity"], e.get("role"), text[e["start"] : e["end"]]) for e in result["entities"]
    } == {
        ("city", "from", "武漢"),
        ("city", "to", "南京"),
        ("phone", None, "１３９１２３４５６７８"),
    }


@pytest.mark.parametrize(
    "text", ["量子纠缠是什么", "how are you today", "こんにちは", "😀", " ", "\n"]
)
def test_foreign_input_scores_low(parse, text):
    assert (
        parse(text)["intent"]["confidence"]
        < 0.3
        < 0.8
        < parse("想听点老歌")["intent"]["confidence"]
    )


def test_a_rule_names_an_intent_only_if_the_data_has_it(parse):
    assert parse("老规矩")["intent_ranking"][0] == {"name": "music", "confidence": 1.0}
    assert parse("从西安到成都的车票")["intent"]["name"] == "travel"


def test_a_pinned_answer_comes_with_the_parse(parse):
    assert parse("今天停运吗")["fixed_answer"] == "今日停运"


def test_they_feed_rasas_own_classifier_and_retrain_when_their_files_change(tmp_path):
    (tmp_path / "data/dictionary").mkdir(parents=True)
    featurizer = ours("FastTextFeaturizer", vectors="my.vec")
    pipeline = [ours("ChineseTokenizer"), featurizer, {"name": "LogisticRegressionClassifier"}]

    (tmp_path / "my.vec").write_text("播放 9 0\n到 0 9\n唱 9 0\n")
    before = trained(tmp_path, pipeline)
    (tmp_path / "my.vec").write_text("播放 9 0\n到 0 9\n唱 -9 9\n")
    (tmp_path / "data/dictionary/words.txt").write_text("云顶小青柑\n")
    after = trained(tmp_path, pipeline)

    assert [each("唱")["intent"]["name"] for each in (before, after)] == ["music", "travel"]
    assert before("云顶小青柑")["text_tokens"] != after("云顶小青柑")["text_tokens"] == [(0, 5)]


def test_the_classifier_and_tagger_work_after_rasas_own_tokenizer(tmp_path):
    parse = trained(tmp_path, [{"name": "JiebaTokenizer"}, *map(ours, OURS[4::3])])
    result = parse("从成都到杭州的车票")
    assert result["intent"]["name"] == "travel"
    assert [entity["value"] for entity in result["entities"]] == ["成都", "杭州"]
