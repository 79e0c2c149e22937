# Business rules; docs/rules.md has the whole format.

# Wordings that name an intent outright. A change here takes effect after `xiaoda train`.
intents:
  - intent: ask_human
    exactly: [人工, 客服, 真人, 人工客服, 人工服务, 真人客服]
    patterns:
      - 转|转接|找|叫|换 一? 个? 人工|真人
    unless: [人工智能, 人工费, 人工审核, 不用, 不要, 不需要, 不想, 别转]

  - intent: cancel
    exactly: [取消, 算了, 退出]

# The two lists below take effect at once, after `xiaoda rules import data/business_rules.yml`.

# Answers that come before the FAQ's.
pinned:
  # - phrases: [停电, 仓库失火]
  #   answer: 仓库今天停电，所有订单顺延一天发货，给您添麻烦了。
  # - phrases: [过敏]
  #   answer: 请先停止使用，如有不适请及时就医。
  #   handoff: true

# Answers that hold from `start` to `end`, both included.
promotions:
  # - phrases: [年货节]
  #   patterns: ["有 * 活动|优惠"]
  #   start: 2027-01-15
  #   end: 2027-01-31
  #   answer: 年货节期间全场满300减40。
