# Model-written. benchmarks/conversations.py describes the keys. It is Wednesday 10 March, 14:20.
conversations:
  the graph keeps the thing and the attribute:
    - {say: 登机箱有多重, source: graph, has: 2.9公斤}
    - {say: 那它保修多久, source: graph, has: 3年}
    - {say: 台灯呢, source: graph, has: 2年}
  a question to the graph in the middle of a task:
    - {say: 我要订票, task: ticket}
    - {say: 双肩包多少钱, source: graph, has: 159元, task: ticket, slots: {origin: null}}
  alarms:
    - {say: 每个工作日早上七点一刻叫我起床, task: alarm_set, status: done, slots: {time: "+1T07:15"}}
    - {say: 帮我设个后天晚上8点取快递的闹钟, status: done, slots: {note: 取快递}}
    - {say: 我都设了什么闹钟, task: alarm_list, slots: {count: 2}}
    - {say: 把取快递的闹钟改到9点, task: alarm_change, slots: {time: "+2T21:00"}}
    - {say: 那删了吧, task: alarm_cancel, status: done, slots: {note: 取快递}}
  an alarm rings and is snoozed:
    - {say: 1秒后提醒我关火, status: done}
    - {wait: 4, source: alarm, has: 关火}
    - {say: 过五分钟再提醒我, task: alarm_snooze, status: done, slots: {note: 关火}}
  a ticket is booked, listed, changed and refunded:
    - {say: 想买张去苏州市的动车票, task: ticket, slots: {origin: null, destination: 苏州}}
    - {say: 济南, slots: {origin: 济南}, has: 演示}
    - {say: 绿茶要如何存放, source: faq, status: asking}
    - {say: 后天上午, slots: {date: "+2"}}
    - {say: 最便宜的, status: asking}
    - {say: 孙丽 13912345678, slots: {name: 孙丽, phone: "13912345678"}}
    - {say: 确认, status: done}
    - {say: 确认, task: null}
    - {say: 看看我订的车票, task: ticket_list, slots: {count: 1}}
    - {say: 帮我改签到周六, task: ticket_change, status: asking}
    - {say: "2", status: asking}
    - {say: 好的, status: done, slots: {date: "+3"}}
    - {say: 还是退了吧, task: ticket_refund, status: asking}
    - {say: 是的, status: done}
  places on no list:
    - {say: 订一张从周庄到同里的火车票, task: ticket, slots: {origin: 周庄, destination: 同里}}
  one task inside another:
    - {say: 明天兰州飞厦门的机票, task: ticket}
    - {say: 先帮我看看快递到哪了, task: order_track, status: asking}
    - {say: 202701010003 13800000002, has: 转运中心, task: ticket, slots: {origin: 兰州}}
    - {say: 我要找真人客服, source: handoff, status: cancelled}
  an order is looked up, redirected and cancelled:
    - {say: 我的订单202701010001发货没, task: order_status, status: asking, lacks: 保温杯}
    - {say: 138 0000 0001, status: done, has: 保温杯}
    - {say: 地址要换一下, task: order_address, status: asking}
    - {say: 南京市玄武区中山路1号3栋502, status: asking}
    - {say: 没错, status: done, has: 3栋502}
    - {say: 那不要了, task: order_cancel, slots: {order: "202701010001"}}
    - {say: 确认取消, status: done}
  an order is returned and its refund followed:
    - {say: 耳机有杂音，我想退货, task: order_return, status: asking}
    - {say: 202701010002，13800000001, status: asking}
    - {say: 左边没声音, status: asking}
    - {say: 确定, status: done, slots: {reason: 左边没声音}}
    - {say: 我的退款什么进度了, task: refund_status, status: done, has: 已处理}
  a verified customer needs no phone number:
    - {say: 帮我开202701010002的发票, customer: "13800000001", task: invoice, has: 抬头}
    - {say: 个人, customer: "13800000001"}
    - {say: li@example.com, customer: "13800000001"}
    - {say: 确认, customer: "13800000001", status: done}
  price protection:
    - {say: 订单202701010002降价了要退差价，手机13800000001, task: price_protect, status: asking}
    - {say: 可以, status: done}
  a withdrawal:
    - {say: 帮我提现三百到支付宝, task: withdraw, slots: {amount: 300, channel: 支付宝}}
    - {say: "13800000001", status: asking}
    - {say: 确认, status: done}
  a top-up:
    - {say: 给13912345678充五十块话费, task: top_up, slots: {amount: 50}}
    - {say: 改成100, slots: {amount: 100, phone: "13912345678"}}
    - {say: 嗯, status: done}
  the documented eleventh task:
    - {say: 能帮我加个礼品包装吗, task: gift_wrap, status: asking}
    - {say: 202701010001 13800000001}
    - {say: 金色}
    - {say: 妈妈生日快乐}
    - {say: 确认, status: done, slots: {paper: 金色, card: 妈妈生日快乐}}
  questions that only sound like tasks:
    - {say: 退货的运费是谁承担, source: faq, task: null}
    - {say: 学生买火车票有什么条件, task: null}
