import asyncio

from fastapi import FastAPI, Request

from ageofciv.web.http import errors


def test_a_browser_that_leaves_while_it_sends_is_no_fault_of_the_servers():
    app, sent = FastAPI(), []
    errors.install(app)

    @app.post("/")
    async def read(request: Request) -> None:
        await request.body()

    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/", "headers": [], "query_string": b""}
    asyncio.run(app(scope, receive, send))
    assert sent[0]["status"] == 400
