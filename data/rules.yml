version: "3.1"

rules:
  - rule: Answer whatever asks for no task
    steps:
      - or:
          - intent: ask_question
          - intent: ask_human
          - intent: ask_abilities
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
