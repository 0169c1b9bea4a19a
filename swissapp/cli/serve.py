"""`swissapp serve`."""

import ipaddress
import os
import socket
from argparse import Namespace

import ifaddr
import uvicorn
from django.conf import settings

from swissapp.cli.database import migrated_database
from tournaments.engine.wording.messages import Refusal

_EVERY_ADDRESS = ("0.0.0.0", "::", "")


def _network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the kind that a venue's router hands out first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [
        text for text in found if not (ip := ipaddress.ip_address(text)).is_loopback and not ip.is_link_local
    ]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _admit(host: str, port: int) -> list[str]:
    """Let the settings know the names that this server goes by. Returns the addresses for phones."""
    if host in _EVERY_ADDRESS:
        reachable, name = _network_addresses(), socket.gethostname()
        names = [*reachable, name, f"{name}.local"]
    else:
        names = [_in_url(host)]
        reachable = [] if host in ("localhost", "::1") or host.startswith("127.") else names
    # Through the environment, because worker processes read the settings for themselves.
    os.environ["SWISSAPP_HOSTS"] = " ".join([os.environ.get("SWISSAPP_HOSTS", ""), *names])
    if os.environ.get("SWISSAPP_URL"):
        return [os.environ["SWISSAPP_URL"].rstrip("/")]
    addresses = [f"http://{each}:{port}" for each in reachable]
    os.environ["SWISSAPP_URL"] = addresses[0] if addresses else ""
    return addresses


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise Refusal(
            "Cannot listen on %(host)s:%(port)s (%(cause)s). Try another --port.",
            host=host,
            port=port,
            cause=error,
        ) from None


def serve(options: Namespace) -> None:
    host, port = options.host, options.port
    _check_port(host, port)
    given_url = os.environ.get("SWISSAPP_URL", "").rstrip("/")
    for_phones = _admit(host, port)
    here = given_url or f"http://{'127.0.0.1' if host in _EVERY_ADDRESS else _in_url(host)}:{port}"
    with migrated_database():
        from tournaments.services.accounts import needs_administrator, setup_token
        from tournaments.services.tournaments import erase_unfinished

        erase_unfinished()
        lines = [
            f"swissapp is at {here}/",
            *(f"Phones on this network use {url}/" for url in for_phones if not given_url),
        ]
        if needs_administrator():
            lines.append(
                f"Create the first administrator with this one-time link:\n  {here}/setup/{setup_token()}/"
            )
    print("\n".join([*lines, "Stop with Ctrl+C."]), flush=True)
    uvicorn.run(
        "swissapp.asgi:application",
        host=host,
        port=port,
        workers=options.workers,
        forwarded_allow_ips=settings.PROXIES,
        log_config=None,
        access_log=False,  # Addresses can be secrets.
        server_header=False,
        ws="none",
        backlog=4096,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )
