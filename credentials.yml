# The channels. The REST token is XIAODA_API_TOKEN, or else the one in var/api_token.
custom_components.RestChannel:
custom_components.HealthCheck:
