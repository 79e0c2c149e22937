import json
import subprocess
import sys

import pytest

from xiaoda.errors import XiaodaError
from xiaoda.replies.archive import model_file
from xiaoda.replies.suggester import Suggester
from xiaoda.settings import Settings


def ranked(run, *trials):
    lines = [json.dumps({"context": said, "candidates": offered}) for said, offered in trials]
    printed = run("rank", "--json", lines=lines).stdout
    return [json.loads(line)["scores"] for line in printed.splitlines()]


@pytest.mark.parametrize(
    ("context", "first"),
    [
        (["请问哪天发货呀"], "付款后两天内寄出"),
        (["有人吗", "在的，请讲", "这个我想退掉"], "七天内可以退"),
        (["发票能开吗", "可以", "对了，可以便宜些吗"], "首页可以领满减券"),
        (
            ["订单202702020001改寄苏州市竹辉路9号，电话13700001111"],
            "【姓名】您好，【订单号】已改到【地址】",
        ),
    ],
)
def test_the_first_of_three_suggestions_fits(taught, context, first):
    suggestions = Suggester(taught, Settings()).suggest(context)
    assert len(suggestions) == 3
    assert suggestions[0].startswith(first)


def test_suggestions_repeat_neither_each_other_nor_the_conversation(taught):
    suggest = Suggester(taught, Settings()).suggest
    assert sum("两天内寄出" in reply for reply in suggest(["什么时候发货"])) == 1
    assert "首页可以领满减券" not in suggest(["有优惠吗", "首页可以领满减券", "有优惠吗"])


@pytest.mark.parametrize(
    ("context", "count"), [([], 0), ([" "], 0), (["😊"], 3), (["货" * 9999], 3)]
)
def test_odd_contexts_do_no_harm(taught, context, count):
    assert len(Suggester(taught, Settings()).suggest(context)) == count


def test_before_training_there_is_no_suggestion(untaught, run):
    assert Suggester(untaught, Settings()).suggest(["在吗"]) == []
    with pytest.raises(XiaodaError, match="xiaoda replies train"):
        run("suggest", lines=["在吗"])


def test_a_damaged_model_is_told_and_the_loaded_one_serves_on(taught, run, caplog):
    suggester = Suggester(taught, Settings())
    before = suggester.suggest(["我想退货"])
    model_file(taught).write_bytes(model_file(taught).read_bytes()[:5000])
    assert suggester.suggest(["我想退货"]) == before
    assert "replies.pickle: cannot be read" in caplog.text
    with pytest.raises(XiaodaError, match="xiaoda replies train"):
        run("rank")


def test_a_model_for_another_encoder_is_refused(taught, caplog):
    assert Suggester(taught, Settings(sentence_encoder="another")).suggest(["在吗"]) == []
    assert "another release or sentence encoder" in caplog.text


def test_serving_does_not_import_torch(taught):
    script = (
        "import sys; from xiaoda.home import Home; from xiaoda.settings import Settings;"
        "from xiaoda.replies.suggester import Suggester;"
        "print(len(Suggester(Home(), Settings()).suggest(['在吗'])), 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=taught.root) == b"3 False\n"


def test_rank_is_sensible_before_any_training(untaught, run):
    [scores] = ranked(run, (["这件外套能机洗吗"], ["明天下午送到", "外套建议手洗", "", "谢谢惠顾"]))
    assert max(scores) == scores[1]


def test_rank_prefers_what_agents_said_to_an_echo_of_the_question(taught, run):
    [scores] = ranked(run, (["盒子压坏了"], ["盒子是蓝色的", "抱歉，麻烦拍张照片，给您补寄"]))
    assert scores[1] > scores[0]


def test_rank_answers_each_line_in_order(taught, run):
    scores = ranked(run, ([], ["好"]), (["在吗"], []), (["在吗"], ["在", "？"]))
    assert list(map(len, scores)) == [1, 0, 2]


@pytest.mark.parametrize(
    "line", ["在吗", '{"context": "在吗", "candidates": []}', '{"context": []}']
)
def test_rank_names_a_bad_line(untaught, run, line):
    with pytest.raises(XiaodaError, match=r"line 2 lacks a list of texts\. Write it as"):
        run("rank", lines=['{"context": [], "candidates": []}', line])


def test_suggest_takes_a_message_or_a_list_of_turns(taught, run):
    lines = ["我想退货", '["我想退货"]', '{"context": ["我想退货"]}', ""]
    *same, blank = map(json.loads, run("suggest", "--json", lines=lines).stdout.splitlines())
    assert [each["suggestions"][0] for each in same] == ["七天内可以退，请在订单页申请"] * 3
    assert blank == {"suggestions": []}
