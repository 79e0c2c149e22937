version: "3.1"

stories:
  - story: A greeting, a question and thanks
    steps:
      - user: 你好呀小答
        intent: greet
      - action: action_answer
      - user: 满多少钱可以包邮
        intent: ask_question
      - action: action_answer
      - user: 太感谢你了
        intent: thank
      - action: action_answer

  - story: An alarm whose time is asked for
    steps:
      - user: 麻烦给我设一个闹钟
        intent: alarm_set
      - action: alarm_set_form
      - active_loop: alarm_set_form
      - user: '[2030年1月5日早上六点]{"entity": "when", "value": "2030-01-05T06:00"}'
        intent: inform
      - action: alarm_set_form
      - active_loop: null

  - story: A question inside the form stays with the form, and so does giving up
    steps:
      - user: 我想定个提醒
        intent: alarm_set
      - action: alarm_set_form
      - active_loop: alarm_set_form
      - user: 退货的运费谁来出
        intent: ask_question
      - action: alarm_set_form
      - user: 算了
        intent: cancel
      - action: alarm_set_form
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

  - story: Listing, moving, snoozing and cancelling alarms
    steps:
      - user: 我现在都有什么闹钟
        intent: alarm_list
      - action: alarm_list_form
      - active_loop: null
      - user: 我想修改一下闹钟的时间
        intent: alarm_change
      - action: alarm_change_form
      - active_loop: null
      - user: 太困了，让我再睡会儿
        intent: alarm_snooze
      - action: alarm_snooze_form
      - active_loop: null
      - user: 把我那个闹钟删掉
        intent: alarm_cancel
      - action: alarm_cancel_form
      - active_loop: null

  - story: Looking an order up, and then its parcel and its refund
    steps:
      - user: 看看我那笔订单到什么状态了
        intent: order_status
      - action: order_status_form
      - active_loop: order_status_form
      - user: "[202701010002](order)，[13800000001](phone)"
        intent: inform
      - action: order_status_form
      - active_loop: null
      - user: 我的包裹现在走到哪儿了
        intent: order_track
      - action: order_track_form
      - active_loop: null
      - user: 我申请的退款到哪一步了
        intent: refund_status
      - action: refund_status_form
      - active_loop: null

  - story: Listing bookings
    steps:
      - user: 看下我都订过哪些车票
        intent: ticket_list
      - action: ticket_list_form
      - active_loop: null

  - story: Booking a ticket
    steps:
      - user: "我想买张去[桂林](place)的动车票"
        intent: ticket
      - action: ticket_form
      - active_loop: ticket_form
      - user: 确认
        intent: affirm
      - action: ticket_form
      - active_loop: null

  - story: Changing a ticket
    steps:
      - user: 我那张车票想改签一下
        intent: ticket_change
      - action: ticket_change_form
      - active_loop: ticket_change_form
      - user: 确认
        intent: affirm
      - action: ticket_change_form
      - active_loop: null

  - story: Refunding a ticket
    steps:
      - user: 去不成了，把我的车票退掉
        intent: ticket_refund
      - action: ticket_refund_form
      - active_loop: ticket_refund_form
      - user: 确认
        intent: affirm
      - action: ticket_refund_form
      - active_loop: null

  - story: Cancelling an order
    steps:
      - user: 这笔订单帮我取消掉
        intent: order_cancel
      - action: order_cancel_form
      - active_loop: order_cancel_form
      - user: 确认
        intent: affirm
      - action: order_cancel_form
      - active_loop: null

  - story: Changing an address
    steps:
      - user: 帮我把订单的收货地址换一个
        intent: order_address
      - action: order_address_form
      - active_loop: order_address_form
      - user: 确认
        intent: affirm
      - action: order_address_form
      - active_loop: null

  - story: Returning goods
    steps:
      - user: 这件外套我要退货
        intent: order_return
      - action: order_return_form
      - active_loop: order_return_form
      - user: 确认
        intent: affirm
      - action: order_return_form
      - active_loop: null

  - story: Asking for an invoice
    steps:
      - user: 麻烦给这单开张发票
        intent: invoice
      - action: invoice_form
      - active_loop: invoice_form
      - user: 确认
        intent: affirm
      - action: invoice_form
      - active_loop: null

  - story: Price protection
    steps:
      - user: 刚买完就降价了，我要申请价保
        intent: price_protect
      - action: price_protect_form
      - active_loop: price_protect_form
      - user: 确认
        intent: affirm
      - action: price_protect_form
      - active_loop: null

  - story: Withdrawing a balance
    steps:
      - user: 帮我把账户余额提现
        intent: withdraw
      - action: withdraw_form
      - active_loop: withdraw_form
      - user: 确认
        intent: affirm
      - action: withdraw_form
      - active_loop: null

  - story: Topping a phone up
    steps:
      - user: 我想给手机充点话费
        intent: top_up
      - action: top_up_form
      - active_loop: top_up_form
      - user: 确认
        intent: affirm
      - action: top_up_form
      - active_loop: null
