"""Reply suggestions for agents, learned from past service dialogues."""
