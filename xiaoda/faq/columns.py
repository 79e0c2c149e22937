"""What people, and other products' templates, call the columns of a FAQ sheet."""

import re

from xiaoda.sheets.columns import Columns, Fields
from xiaoda.sheets.grids import Grid

# 序号 is no id: it counts rows, and starts again in every sheet.
_NAMES = {
    "id": "id 编号 问题编号 问题id 知识id 知识编号 faqid docid",
    "question": "question questions q query post 问题 问 标准问 标准问题 标准问法 常见问题 "
    "问题描述 问题内容 提问 用户问题 客户问题 问题标题 问题名称 问句 咨询问题 顾客问题 买家问题",
    "similar": "similar similars similarquestion similarquestions 相似问 相似问题 相似问法 "
    "类似问题 扩展问 扩展问题 扩展问法 其他问法 同义问 同义问题 类似问法",
    "answer": "answer answers a reply replies response 答案 答 回答 回复 标准答案 参考答案 "
    "回复内容 答案内容 解答 答复 问题答案 标准回复 客服回复 回答内容 话术 回复话术 知识库内容",
    "category": "category categories 分类 类别 类目 问题分类 问题类型 所属分类 知识分类 分类名称",
    # The question where no other column holds one, as in cskefu's template; or else a category.
    "topic": "主题 标题 知识标题 title",
    # The answer where no other column holds one.
    "content": "内容 知识内容 content",
    "enabled": "enabled 是否启用 启用",
    # MaxKB's: both the title and the questions of a passage are optional.
    "passage_title": "分段标题",
    "passage": "分段内容",
    # FastGPT's: further texts to find a row by, which by default are the row's own.
    "indexes": "indexes index",
}
_ASKING = re.compile(r"[?？吗么]|怎[么样]|如何|什么|啥|哪|多[少久长大]|几|谁|是否|能否|可否|为何")
#: A first row with cells no longer than this, and no question, holds headings of its own.
_LONGEST_HEADING = 8


def is_a_question(text: str) -> bool:
    return bool(_ASKING.search(text))


class _FaqColumns(Columns):
    numbered = ("question", "similar")
    spreading = ("similar", "indexes")
    overflowing = ("indexes",)

    def guess(self, top: Grid) -> tuple[Fields, int] | None:
        """Two filled columns, of which just one is mostly questions."""
        rows = [[str(cell).strip() for cell in cells] for cells in top]
        filled = [[n for n, cell in enumerate(cells) if cell] for cells in rows]
        pairs = [number for number, places in enumerate(filled) if len(places) > 1]
        if not pairs or len({tuple(filled[number]) for number in pairs}) > 1:
            return None
        first, places = pairs[0], filled[pairs[0]]
        if len(places) != 2 or len(pairs) < sum(map(bool, filled[first:])) * 0.8:
            return None
        if not any(is_a_question(c) or len(c) > _LONGEST_HEADING for c in rows[first]):
            first, pairs = first + 1, pairs[1:]
        asking = [
            p for p in places if 2 * sum(is_a_question(rows[n][p]) for n in pairs) > len(pairs)
        ]
        if len(asking) != 1:
            return None
        fields = {place: "question" if place in asking else "answer" for place in places}
        return list(map(fields.get, range(places[-1] + 1))), first


COLUMNS = _FaqColumns(
    _NAMES,
    needed=("question topic passage_title passage", "answer content passage"),
    remedy="has no header row with a question and an answer column. "
    "Put 问题 and 答案 (or question and answer) above them.",
    example='{"question": "...", "answer": "..."}',
)
