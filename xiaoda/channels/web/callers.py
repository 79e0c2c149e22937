"""Where a request comes from: the site that it was made on, and the network address."""

from urllib.parse import urlsplit

from sanic import Request

from xiaoda.gateway.rates import network_of
from xiaoda.settings import Settings


def other_origins(settings: Settings) -> list[str]:
    """Those that are welcome besides the server's own."""
    public = urlsplit(settings.public_url.lower())
    own = [f"{public.scheme}://{public.netloc}"] if settings.public_url else []
    return [_as_browsers_write_it(origin) for origin in (*settings.allowed_origins, *own)]


def is_welcome(request: Request, settings: Settings) -> bool:
    """Only browsers name an origin; any other client could name whichever it liked."""
    if (origin := request.headers.get("origin", "").lower()) == "":
        return True
    is_own = origin.partition("://")[2] == request.headers.get("host", "").lower() != ""
    return is_own or bool({origin, "*"} & set(other_origins(settings)))


def address_of(request: Request, trusted_proxies: int) -> str:
    """Each proxy appends its caller, so all that stands further left may be forged."""
    hops = ",".join(request.headers.getall("x-forwarded-for", [])).split(",")
    forwarded = hops[-trusted_proxies] if 0 < trusted_proxies <= len(hops) else ""
    return network_of(forwarded) or network_of(request.ip) or request.ip


def _as_browsers_write_it(origin: str) -> str:
    scheme, separator, host = origin.partition("://")
    host = host.removesuffix(":443" if scheme == "https" else ":80")
    return scheme + separator + (host if host.isascii() else host.encode("idna").decode())
