"""What lies between every channel and Rasa: transcripts, de-duplication, the outbox."""
