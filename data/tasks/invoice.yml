# docs/tasks.md describes this file. The examples are model-written.
title: 开发票
subject: order
keywords: [票, 报销, 抬头]
follow_ups: [发票, 开票, 开个票, 开个发票, 开张发票]
offered_on: [发票, 开票]
form:
  slots:
    order:
      type: order
      ask: 请提供要开发票的订单号。
    title:
      type: text
      ask: 发票抬头写什么？开给个人请回复“个人”，开给单位请回复单位全称。
      labels: [抬头, 开给]
      buttons: [个人]
    tax_number:
      type: pattern
      pattern: "[0-9a-z]{20}|[0-9a-z]{18}|[0-9a-z]{15}"
      only_if: title != '个人' and title | length > 4
      ask: 请提供“{{ title }}”的税号。
      labels: [税号, 纳税人识别号]
    email:
      type: email
      ask: 电子发票发到哪个邮箱？
      labels: [邮箱]
  checks:
    - refuse_if: order.state == 'cancelled'
      say: 订单 {{ order.number }} 已经取消了，不能开发票。
    - refuse_if: order.state == 'unpaid'
      say: 订单 {{ order.number }} 还没有付款，付款后才能开发票。
    - refuse_if: title.rstrip('的抬头发票') in ['公司', '单位', '企业']
      say: 请告诉我单位的全称。
      ask_again: title
  call: issue_invoice
  summary: >-
    为订单 {{ order.number }} 开发票，抬头“{{ title }}”{% if tax_number %}，税号 {{ tax_number | upper }}{% endif %}，发到 {{ email }}
  done: 订单 {{ order.number }} 的发票申请已受理，开好后会发到 {{ email }}。
examples: |
  - 发票
  - 开发票
  - 开票
  - 我要开发票
  - 申请发票
  - 补开发票
  - 给我开张发票
  - 帮我开个电子发票
  - 这单要发票
  - 我需要一张专票
  - 开普票就行
  - 开增值税专用发票
  - 要纸质发票，寄给我
  - 下单忘了选发票，帮我补一张
  - 公司报销要用，麻烦开下票
  - 财务催了，快把发票开给我
  - 上个月买的打印机开个票
  - 昨天那单的发票开一下
  - 这几单合并开一张发票
  - 把机票的发票开给我
  - 我的火车票要开报销凭证
  - 刚充的话费给我开张票
  - 抬头写个人，开一张
  - 开个人发票，名字写王晓东
  - 发票抬头是杭州云栖竹科技有限公司
  - 开公司抬头，北京远帆星商贸有限公司
  - 帮我开票，抬头成都小满禾餐饮管理有限公司，税号91510100MA6X12AB3C
  - 税号91310115MA1K99XY2P，开专票
  - 抬头：深圳蓝杉屿电子有限公司 税号：91440300MA5F77QW8D 请开票
  - 开张发票发到wangli@example.com
  - 电子发票开好发我邮箱 caiwu@example.cn
  - 个人抬头，邮箱zhou88@example.com，开票
  - 订单202410210563开发票
  - 给单号3928174650192837开张普票
  - 718293045612 发票 公司
  - 2019283746501928374这单补个发票，抬头南京禾木川设计工作室
  - 手机号13177889900的订单需要开票
  - 开一张580元的发票
  - 发票内容开办公用品
  - 按明细给我开票
  - 给我们单位开张票
  - 包裹里没有发票，给我补开
  - 买了这么久发票都不给，赶紧开
  - 我的发票呢，给我开出来
  - 请为我的订单开具发票
  - 我想要这次购买的发票
  - 请向我提供一张税务发票
  - 为我最近的订单生成发票
  - 您好，劳烦开一下发票，谢谢
  - 能帮我把这单的发票开了吗
  - 亲，发票给开一个哈
  - 老板来张发票
  - 给俺开个票呗
  - 发票帮我开一哈
  - 唔该开张发票
  - 那个发票就是帮我开一下公司的
  - 呃我要那个报销的发票
  - 开发飘
  - 开个法票
  - 索取发票
  - 我想给买的电脑开票
  - 东西收到了，现在把发票开一下
  - 发票麻烦开成学校的抬头
  - 还有一单没开票，也开了吧
  - 我来要发票的
  - 给订单718293045566开票，手机号13455019283
