"""Words that hold a piece of a time and are none. The scanner steps over them."""

from xiaoda.text.numerals import ONE_NUMBER
from xiaoda.time.durations import LENGTH

_POINTS = (
    "建议|意见|要求|原因|问题|理由|看法|想法|疑问|说明|内容|好处|不足|不满|需要注意|积分|点?券|经验|体力"
    "|水|式|一线"
)
_MEASURES = "折|元|块|米|寸|斤|克|升|倍|万|亿|度|版|星|公[斤里分]|毫|厘|英寸"

#: These are tried before the pieces.
LOOKALIKES = [
    # "A little": 快一点, 一点点, 一点都不好.
    "(?:[快慢多少好大小有差]|(?<![今明昨每])[早晚])一点(?![半钟]|[0-9零二三四五]?十?[0-9五]分)",
    "一点(?:点|儿|[^,。0-9]{0,4}[都也][不没])|[早晚]点",
    # Points in an argument, and decimals.
    r"(?:第|以下|如下|以上|下面|这|那|哪)[一二两三四五六七八九1-9]点(?![半钟]|.{0,2}[叫提吧])",
    "(?:[有说提讲]|补充|总结|强调|注意)[两三四五2-5]点(?![半钟整的多以之前后左到叫提0-9零一二三四五十])",
    "一日三|一时半",
    rf"(?<![午早晚晨天]|(?<=[早晚])上){ONE_NUMBER}点(?:{_POINTS})"
    rf"|(?:{ONE_NUMBER}|零)点[零一二三四五六七八九0-9]{{1,3}}(?:{_MEASURES})",
    # 查一下周三的票 is not about next week.
    "一下(?!午.{1,2}点)|(?:马上|[线楼网][上下])(?!午)",
    # A change to a time is not a time, even before 提醒.
    rf"(?:(?<![点分半0-9])提前|提早|推迟|延迟|延后|推后|延长|往[前后][推调挪]?|再睡|多睡|(?<![今明昨每])[早晚])个?{LENGTH}(?![以之]?后)",
]

#: These are tried after the pieces, so that no piece begins inside a number or a code.
LEFTOVERS = [
    rf"(?<![定设置来建加]){ONE_NUMBER}个?工作日",
    LENGTH,
    r"[a-z]+(?:[0-9]+(?![0-9:点]))?|[0-9]+(?:[./-][0-9]+)*",
    ONE_NUMBER,
]
