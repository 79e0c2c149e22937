# docs/tasks.md describes this file. The examples are model-written.
title: 余额提现
keywords: [提, 取, 转, 余额]
offered_on: [提现]
form:
  slots:
    amount:
      type: money
      least: 0.01
      most: 50000
      allows_everything: true
      ask: 请问要提现多少元？
      labels: [金额]
    phone:
      type: phone
      ask: 请提供账户绑定的手机号。
      labels: [手机号, 手机, 号码]
    # Never an account that is typed here: money goes only where the customer has bound it.
    channel:
      type: choice
      default: 默认收款账户
      choices:
        银行卡: [储蓄卡, 借记卡, 卡里, 卡上]
        支付宝: []
        微信: []
  call: withdraw
  needs_identity: true
  summary: 从账户 {{ phone }} 提现{{ amount | yuan }}，转到已绑定的{{ channel }}
  done: 提现{{ amount | yuan }}的申请已受理，编号 {{ reference }}。
examples: |
  - 提现
  - 我要提现
  - 余额提现
  - 申请提现
  - 帮我提现
  - 把余额提出来
  - 账户里的钱取出来
  - 全部提现
  - 提现100
  - 提200块
  - 我想提现五百元
  - 提现50到微信
  - 把300元提到支付宝
  - 余额转到银行卡
  - 提一千到我的工行卡
  - 提现到尾号6688的卡
  - 88.5元全提到微信零钱
  - 提到支付宝账号13800557799
  - 提现两百，支付宝是lin66@example.com
  - 钱包里还有六十多，都给我提了
  - 把佣金提出来
  - 返现的钱我要取走
  - 红包余额帮我提一下
  - 店铺的货款提现到对公账户
  - 退到余额里的钱给我转回卡上
  - 余额不想留着了，打到我卡里
  - 留二十，剩下的提现
  - 先提一半出来
  - 再提现一笔
  - 急用钱，马上给我提现
  - 我自己的钱快给我提出来
  - 别拖了，把余额打给我
  - 请从我的账户中提取150元
  - 我想把我的余额转出到银行账户
  - 请将可用资金提取到我的借记卡
  - 发起一笔提款
  - 您好，麻烦帮我办理提现
  - 能帮我把钱提到建行卡吗
  - 亲，余额给我提一下哈
  - 把俺账上的钱取喽
  - 钱给我提出来嘛
  - 帮我提返啲钱出嚟
  - 那个余额就是我想提出来
  - 呃提现提个八十吧
  - 我要体现到银行卡
  - 题现200
  - 提现 招行 2000
  - 余额转出
  - 取现到微信
  - 这个月的收益提走
  - 有多少提多少
  - 账户余额兑现给我
  - 往我农行储蓄卡里提三百五
  - 我来提个现
  - 上回没提成，重新帮我提现500
