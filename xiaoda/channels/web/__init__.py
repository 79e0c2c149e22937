"""The chat page, the widget, and the socket.io protocol of Rasa."""
