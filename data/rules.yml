version: "3.1"

rules:
  - rule: Start the alarm form
    steps:
      - intent: alarm_set
      - action: alarm_form
      - active_loop: alarm_form

  - rule: End the alarm form
    condition:
      - active_loop: alarm_form
    steps:
      - action: alarm_form
      - active_loop: null

  - rule: Answer everything else
    steps:
      - or:
          - intent: ask_question
          - intent: ask_human
          - intent: ask_abilities
          - intent: alarm_manage
          - intent: inform
          - intent: greet
          - intent: goodbye
          - intent: thank
          - intent: affirm
          - intent: deny
          - intent: cancel
          - intent: chitchat
          - intent: out_of_scope
      - action: action_answer
