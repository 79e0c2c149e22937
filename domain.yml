# Each file in data/tasks adds its own intent, form and rules.
version: "3.1"

intents:
  - inform
  - ask_question
  - ask_human
  - ask_abilities
  - greet
  - goodbye
  - thank
  - affirm
  - deny
  - cancel
  - chitchat
  - out_of_scope

entities:
  - when: {influence_conversation: false}
  - place: {influence_conversation: false}
  - phone: {influence_conversation: false}
  - order: {influence_conversation: false}

slots:
  # The open tasks, the last suggestions and the like. Each slot costs time in every turn.
  memory: {type: any, mappings: [type: custom]}

actions:
  - action_answer

session_config:
  session_expiration_time: 60  # minutes
  carry_over_slots_to_new_session: false
