"""This module runs phones in a process of their own.

Each takes a seat, and notes when its views arrive.

It prints a line once all are seated, and their times once its standard input ends.
"""

import asyncio
import json
import sys
import time
from urllib.parse import urlsplit

import aiohttp

PHONES = 12
_PING_SECONDS = 4


async def _phone(link, place, seated, times):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        await (await session.get(link)).read()
        socket = await session.ws_connect(f"{link}socket", origin=f"http://{urlsplit(link).netloc}")
        if "seats" in (view := await socket.receive_json()):
            await socket.send_json({"do": "sit", "who": view["seats"][place][0]})
        while "seat" not in view:
            view = await socket.receive_json()
        await seated.wait()
        pinging = asyncio.create_task(_ping(socket))
        try:
            async for message in socket:
                times += [time.monotonic()] if "seat" in message.json() else []
        finally:
            pinging.cancel()


async def _ping(socket):
    while True:
        await asyncio.sleep(_PING_SECONDS)
        await socket.send_json({"do": "ping"})


async def _main(link):
    seated, times = asyncio.Barrier(PHONES + 1), [[] for _ in range(PHONES)]
    phones = [asyncio.create_task(_phone(link, n, seated, times[n])) for n in range(PHONES)]
    await seated.wait()
    print("seated", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    print(json.dumps(times))
    for phone in phones:
        phone.cancel()


if __name__ == "__main__":
    asyncio.run(_main(sys.argv[1]))
