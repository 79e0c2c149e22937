"""Creating, training and running an assistant. Rasa is started as a process."""
