version: "3.1"

intents:
  - alarm_set
  - alarm_manage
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
  - time: {influence_conversation: false}
  - note: {influence_conversation: false}
  - phone: {influence_conversation: false}
  - order: {influence_conversation: false}

# The actions fill every slot themselves.
slots:
  offered: {type: any, mappings: [type: custom]}
  misses: {type: any, mappings: [type: custom]}
  alarm_day: {type: any, mappings: [type: custom]}
  alarm_day_part: {type: any, mappings: [type: custom]}
  alarm_note: {type: any, mappings: [type: custom]}
  alarm_failures: {type: any, mappings: [type: custom]}

forms:
  alarm_form:
    required_slots: [alarm_day, alarm_day_part, alarm_note]

actions:
  - action_answer
  - alarm_form  # Listed here too, so that the action server runs the form.

session_config:
  session_expiration_time: 60  # minutes
  carry_over_slots_to_new_session: false
