"""What people call the columns of a FAQ sheet."""

from xiaoda.sheets.columns import Columns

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
COLUMNS = Columns(
    _NAMES,
    needed=("question", "answer"),
    numbered=("question", "similar"),
    remedy="has no header row with a question and an answer column. "
    "Put 问题 and 答案 (or question and answer) above them.",
    example='{"question": "...", "answer": "..."}',
)
