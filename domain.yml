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

# The actions fill every slot themselves.
slots:
  offered: {type: any, mappings: [type: custom]}
  misses: {type: any, mappings: [type: custom]}
  tasks: {type: any, mappings: [type: custom]}
  topics: {type: any, mappings: [type: custom]}
  offered_task: {type: any, mappings: [type: custom]}

actions:
  - action_answer

session_config:
  session_expiration_time: 60  # minutes
  carry_over_slots_to_new_session: false
