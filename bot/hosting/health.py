"""`parlour health`: asks the running bot whether it can take moves."""

import http.client

from bot.config import Settings, SettingsError
from bot.hosting import HostingError

_SECONDS_TO_ANSWER = 10
# A bot that listens on every address is asked on loopback.
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask_health(settings: Settings) -> bool:
    """Print what the running bot says, and return whether it is well. Raises SettingsError, HostingError."""
    host, port = _LOOPBACK_FOR.get(settings.metrics_host, settings.metrics_host), settings.metrics_port
    if port is None:
        raise SettingsError("The health check is off. Set PARLOUR_METRICS_PORT, and restart the bot.")
    connection = http.client.HTTPConnection(host, port, timeout=_SECONDS_TO_ANSWER)
    try:
        connection.request("GET", "/health")
        response = connection.getresponse()
        if response.status not in (200, 503):
            raise http.client.HTTPException(f"another program answered {response.status}")
        print(response.read().decode(errors="replace").strip())
    except (OSError, http.client.HTTPException) as error:
        raise HostingError(
            f"Parlour does not answer on port {port} of {host} ({error}). See its log."
        ) from None
    finally:
        connection.close()
    return response.status == 200
