"""The ways in which customers reach the gateway, each a Sanic blueprint."""
