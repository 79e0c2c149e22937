version: "3.1"

stories:
  - story: A greeting, a question and thanks
    steps:
      - user: 你好呀小答
        intent: greet
      - action: action_answer
      - user: 买的东西几天能到
        intent: ask_question
      - action: action_answer
      - user: 太感谢你了
        intent: thank
      - action: action_answer

  - story: An alarm whose time is asked for
    steps:
      - user: 麻烦给我设一个闹钟
        intent: alarm_set
      - action: alarm_form
      - active_loop: alarm_form
      - user: "[明天早上六点](time)"
        intent: inform
      - action: alarm_form
      - active_loop: null

  - story: A question inside the form stays with the form, and so does giving up
    steps:
      - user: 我想定个提醒
        intent: alarm_set
      - action: alarm_form
      - active_loop: alarm_form
      - user: 退货的运费谁来出
        intent: ask_question
      - action: alarm_form
      - user: 算了
        intent: cancel
      - action: alarm_form
      - active_loop: null
      - user: 可以开专票吗
        intent: ask_question
      - action: action_answer

  - story: Asking for a person is not asking what the assistant is
    steps:
      - user: 你是不是人工智能啊
        intent: ask_abilities
      - action: action_answer
      - user: 给我转个人工
        intent: ask_human
      - action: action_answer

  - story: Asking about alarms sets none
    steps:
      - user: 我现在都有什么闹钟
        intent: alarm_manage
      - action: action_answer
