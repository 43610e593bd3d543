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
DEFERRAL, EPHEMERAL, _LOADING = 5, 1 << 6, 1 << 7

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


def _error(status, code):
    return _json({"message": "Refused by the stand-in", "code": code}, status)


async def _body(request):
    """Its JSON, with any uploads under "files", by name."""
    if request.content_type != "multipart/form-data":
        return await request.json() if request.content_type == "application/json" else None
    body, files = {}, {}
    async for part in await request.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            body = json.loads(await part.text())
    return body | {"files": files}


class StandIn:
    def __init__(self):
        self.heard = asyncio.Queue()  # of (what, body)
        self.socket, self._sequence = None, 0
        self.expired = set()  # the tokens of interactions
        self.hang_up = None  # on the next response, "before" or "after" taking it
        self.posts = []  # the bot's own messages
        self._responses = {}  # by token
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway{rest:/?}", self._gateway)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{id}/{token}/messages/@original", self._original)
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

    async def answer(self, interaction):
        """The bot's first response to it."""
        await self.send("INTERACTION_CREATE", interaction)
        return (await self.until("reply"))["reply"]

    async def _callback(self, request):
        token, body = request.match_info["token"], await _body(request)
        if token in self.expired:
            return _error(404, 10062)
        if token in self._responses:
            return _error(400, 40060)
        hang_up, self.hang_up = self.hang_up, None
        flags = body.get("data", {}).get("flags", 0) | (_LOADING if body["type"] == DEFERRAL else 0)
        message = message_payload(1, flags=flags)
        if hang_up != "before":
            self._responses[token] = message
            self.heard.put_nowait(("reply", body | {"id": message["id"]}))
        if hang_up:
            request.transport.close()
        return _json({"interaction": {"id": "1", "response_message_id": message["id"]}})

    async def _original(self, request):
        message = self._responses.get(request.match_info["token"])
        if message is None:
            return _error(404, 10015)
        if request.method == "PATCH":
            self.heard.put_nowait(("edit", await _body(request)))
        return _json(message)

    async def _api(self, request):
        path, body = request.match_info["path"], await _body(request)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if path.endswith("/commands"):
            self.heard.put_nowait(("sync", body))
            return _json([])
        if path.endswith("/messages"):
            message = message_payload(1)
            self.posts.append(body | {"id": message["id"]})
            self.heard.put_nowait(("post", self.posts[-1]))
            return _json(message)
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
