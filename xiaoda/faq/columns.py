"""What people call the columns of a FAQ sheet."""

import re
from collections.abc import Iterable

from xiaoda.text.normalize import bare

# 序号 is no id: it counts rows, and starts again in every sheet.
_NAMES = {
    "id": "id 编号 问题编号 问题id 知识id 知识编号 faqid",
    "question": "question questions q 问题 问 标准问 标准问题 标准问法 常见问题 问题描述 "
    "问题内容 提问 用户问题 客户问题 问题标题",
    "similar": "similar similarquestion similarquestions 相似问 相似问题 相似问法 类似问题 扩展问 "
    "扩展问法 其他问法 同义问",
    "answer": "answer answers a reply response 答案 答 回答 回复 标准答案 参考答案 "
    "回复内容 答案内容 解答 答复",
    "category": "category 分类 类别 类目 问题分类 问题类型 所属分类",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split()}

NO_HEADER_REMEDY = (
    "has no header row with a question and an answer column. "
    "Put 问题 and 答案 (or question and answer) above them."
)


def field_named(heading: object) -> str | None:
    """The field that a heading means. Remarks, as in 问题（必填）, and numbers are ignored."""
    name = bare(re.sub(r"[(（].*", "", str(heading)[:100], flags=re.DOTALL))
    field = _FIELDS.get(name) or _FIELDS.get(name.rstrip("0123456789"))
    return field if name in _FIELDS or field in ("similar", "question") else None


def is_header(cells: Iterable[object]) -> bool:
    return {"question", "answer"} <= set(map(field_named, cells))
