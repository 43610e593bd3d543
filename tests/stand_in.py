"""Just enough of Discord's API and gateway, on loopback, to start the real entry point."""

import asyncio
import contextlib
import json
import os
import sys
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.wire import APPLICATION, USER, message_payload

TOKEN = "stand-in.token.0123456789"

_BOT = Path(__file__).parents[1] / "bot.py"
# Runs bot.py unchanged, with discord.py's two addresses turned to the stand-in.
_LAUNCHER = """
import runpy, sys, discord, yarl
address, sys.argv = sys.argv[1], sys.argv[2:]
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
sys.path.insert(0, sys.argv[0].removesuffix("bot.py"))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def _json(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class StandIn:
    def __init__(self):
        self.heard = asyncio.Queue()  # of (what, body)
        self.socket, self._sequence = None, 0
        app = web.Application()
        app.router.add_get("/gateway{rest:/?}", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        self.server = TestServer(app, host="127.0.0.1")

    @property
    def address(self):
        return f"127.0.0.1:{self.server.port}"

    @contextlib.asynccontextmanager
    async def bot(self, folder, **settings):
        """`python bot.py`, with these settings in a `.env` and no others."""
        (folder / ".env").write_text(
            "".join(f"{name}={value}\n" for name, value in settings.items())
        )
        environment = {
            name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ
        }
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _LAUNCHER, self.address, _BOT),
            cwd=folder,
            env=environment,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()

    async def until(self, what):
        """Everything heard up to and including `what`, by name."""
        heard = {}
        async with asyncio.timeout(60):
            while what not in heard:
                name, body = await self.heard.get()
                heard[name] = body
        return heard

    async def send(self, event, data):
        self._sequence += 1
        await self.socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _api(self, request):
        path = request.match_info["path"]
        body = await request.json() if request.content_type == "application/json" else None
        if path.endswith("/callback"):
            self.heard.put_nowait(("reply", body))
            return _json({"interaction": {"id": "1", "response_message_id": "2"}})
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if path.endswith("/commands"):
            self.heard.put_nowait(("sync", body))
            return _json([])
        known = {"users/@me": USER, "oauth2/applications/@me": APPLICATION}
        return _json(known.get(path) or message_payload(1))

    async def _gateway(self, request):
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            match message.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": identity}:
                    session = {
                        "session_id": "s",
                        "resume_gateway_url": f"ws://{self.address}/gateway",
                    }
                    own = {"user": USER, "application": APPLICATION, "shard": identity["shard"]}
                    await self.send("READY", {"guilds": [], **session, **own})
                    self.heard.put_nowait(("identify", identity))
                case {"op": 6, "d": resumption}:
                    await self.send("RESUMED", {})
                    self.heard.put_nowait(("resume", resumption))
        return socket
