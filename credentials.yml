# The channels. The REST token is XIAODA_API_TOKEN, or else the one in var/api_token.
# Telegram and WeChat stay idle until settings.yml or the environment has their keys.
custom_components.RestChannel:
custom_components.WebChannel:
custom_components.TelegramChannel:
custom_components.WeChatChannel:
custom_components.HealthCheck:
