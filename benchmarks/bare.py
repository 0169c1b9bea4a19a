"""The most that this ASGI server can do: the same bytes with no work at all. Usage: bare PORT FILE"""

import sys
from pathlib import Path

import uvicorn

BODY = Path(sys.argv[2]).read_bytes()


async def application(scope, receive, send):
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % len(BODY))]}
    )
    await send({"type": "http.response.body", "body": BODY})


uvicorn.run(application, port=int(sys.argv[1]), log_level="error", lifespan="off", access_log=False)
