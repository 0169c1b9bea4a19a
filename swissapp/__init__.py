"""The site: settings, addresses, the ASGI application and the command line."""
