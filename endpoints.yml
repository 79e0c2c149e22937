# `xiaoda run --port N` uses a copy of this file in which the action server is on N+50.
action_endpoint:
  url: http://127.0.0.1:5055/webhook
  # An action of your own that reads the domain needs `send_domain: true` in domain.yml.
  enable_selective_domain: true

tracker_store:
  type: custom_components.RecentTurnsTrackerStore
