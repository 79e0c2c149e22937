"""Xiaoda (小答), a self-hosted Chinese customer-service assistant on Rasa."""
