# Fixed replies. docs/small-talk.md has the format; an assistant's own come before these.
templates:
  - patterns: ['.*(不想活|活不下去|自杀|轻生|自残|割腕|想跳楼|结束(自己的)?生命|活着没(有|什么|啥)?意[思义]|死了算了|一了百了).*', '我?(真的|好|很)?想去?死了?']
    urgent: true
    replies:
      - 听到您这么说，我很担心您。请找信任的人陪陪您，也可以拨打心理援助热线 12356；如果有危险，请马上拨打 110 或 120。
      - 您的感受很重要，请不要一个人扛着。心理援助热线 12356 有专业的人愿意听您说，紧急时请拨打 110 或 120。

  - patterns: ['(早|早上好|早安|上午好)']
    replies: [早上好！今天有什么可以帮您？, 早呀，祝您今天顺顺利利！]
  - patterns: ['.{0,6}晚安.{0,4}']
    replies: [晚安，祝您做个好梦！, 晚安，好好休息。]
  - intents: [greet]
    patterns: ['([你您]们?好|嗨|哈[喽啰罗]|hi|hello|hey|喂|在[吗么嘛不]|在不在|你在吗|有人在?吗|(中午|下午|晚上)好)+']
    replies:
      - 您好，我是{shop_name}的智能客服{assistant_name}，请问有什么可以帮您？
      - 您好呀，我在呢，有什么可以帮您？
      - 在的，您请讲。
  - intents: [thank]
    patterns: ['(好的?|嗯+)?(非常|太|真的)?(谢谢|多谢|感谢|谢|辛苦|thanks|thankyou|thx|3q)+[你您]?了?', '谢谢[你您](陪|听|安慰|鼓励|的陪伴|的安慰).{0,8}']
    replies: [不客气！还有其他问题可以随时问我。, 不用谢，能帮上忙就好。, 您太客气啦。]
  - intents: [goodbye]
    patterns: ['(好的?|那|我?先?走了|不聊了)?(再见|拜拜?|(bye)+|88+6?|回见|(明天|下次|回头|改天)(见|再?聊))']
    replies: [好的，再见！有需要随时来找我。, 再见，祝您一切顺利！]
  - intents: [affirm]
    patterns: ['(好的?|嗯+|ok|行|知道了|明白了|收到)']
    replies: [好的，还有什么可以帮您？, 嗯嗯，有需要随时叫我。]
  - intents: [deny, cancel]
    replies: [好的，有需要随时告诉我。, 没问题，有事再叫我。]

  - patterns: ['[你您](是谁|是哪位|叫(什么|啥)(名字?)?|的?名字(是|叫)(什么|啥)|有名字吗)', '我?该?怎么称呼[你您]?', '(做个|先)?自我介绍(一下)?', '介绍一?下你?自己']
    replies:
      - 我叫{assistant_name}，是{shop_name}的智能客服。
      - 我是{shop_name}的客服机器人，叫我{assistant_name}就好。
  - patterns: ['[你您](到底|真的|难道)?(是|是不是|不是)个?(真人|人类?|机器人?|人工智能|ai|自动回复)(还是(真人|人类?|机器人?|ai))?吗?']
    replies:
      - 我是机器人{assistant_name}，不是真人。需要人工客服的话，跟我说“转人工”就行。
      - 我是{shop_name}的智能客服，一个机器人。想找真人，可以说“转人工”。
  - intents: [ask_abilities]
    patterns: ['[你您]都?还?(能|会|可以)(帮我)?(做|干)?些?(什么|啥|嘛)', '[你您]都?有(什么|啥|哪些)(功能|本事|用)']
    replies:
      - 我是{shop_name}的智能客服{assistant_name}，是机器人，能解答常见问题{tasks}。
      - 我是机器人{assistant_name}，可以回答关于{shop_name}的问题{tasks}。

  - patterns: ['今[天儿]是?(几月)?((几|多少)[号日]|(星期|周|礼拜)几|什么日[子期]|的?日期(是多少)?)+(了|来着)?', '(今年|现在)是?(哪一?|几几)年']
    replies: ['今天是{today}。']
  - patterns: ['明[天儿]是?(几月)?((几|多少)[号日]|(星期|周|礼拜)几)+(了|来着)?']
    replies: ['明天是{tomorrow}。']
  - patterns: ['昨[天儿]是?(几月)?((几|多少)[号日]|(星期|周|礼拜)几)+(了|来着)?']
    replies: ['昨天是{yesterday}。']
  - patterns: ['现在是?(几点钟?|什么时[间候])了?', '几点了']
    replies: ['现在是 {time}。']

  # Only emoji or punctuation.
  - patterns: ['']
    replies: [我在呢，有什么想问的尽管说。, 收到啦，有什么可以帮您？, 我在听，您请讲。]

# A safe line is one of each.
safe_openings:
  - 这个话题我还不太会聊。
  - 这句把我难住啦。
  - 这个我还接不上话。
  - 这方面我懂得不多。
  - 抱歉，这个我说不好。
  - 这个我还得再学学。
safe_leads:
  - 关于{shop_name}的问题，您尽管问我。
  - 我更擅长解答常见问题{tasks}。
  - 有什么想咨询的，可以直接告诉我。
  - 要不说说，有什么我能帮上忙的？
  - 想知道我会什么，可以问“你能做什么”。

# These take the opening's place after abuse, or a subject that it keeps out of.
declines:
  - 这个话题我就不聊啦。
  - 咱们换个话题吧。
  - 这个我不方便接话。
