# `xiaoda run --port N` uses a copy of this file in which the action server is on N+50.
action_endpoint:
  url: http://127.0.0.1:5055/webhook

tracker_store:
  type: custom_components.RecentTurnsTrackerStore
