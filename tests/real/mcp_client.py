"""Takes `inquest mcp` through an investigation with the official client, and prints what it saw.

Usage: mcp_client.py MODE QUESTION CORPUS COMMAND...
MODE is the client's way of agreeing on a protocol version: auto or legacy.
"""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client, StdioServerParameters


async def investigate(mode: Any, question: str, corpus: str, command: list[str]) -> dict[str, Any]:
    server = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
    async with Client(server, mode=mode) as client:

        async def call(tool: str, **arguments: Any) -> Any:
            result = await client.call_tool(tool, arguments)
            if result.is_error:
                raise RuntimeError(f"{tool}: {result.content}")
            return result.structured_content

        tools = [tool.name for tool in (await client.list_tools()).tools]
        progress = await call("start_investigation", question=question, corpus=[corpus])
        run = progress["run"]
        while progress["status"] in ("starting", "running"):
            progress = await call("follow_investigation", run=run, wait_seconds=20)
        claim = (await call("read_evidence", run=run, stance="support"))["claims"][0]
        texts = [claim["quote"], "Shore power cut ticket prices by 83% in Lisbon."]
        sentences = [{"text": text, "claims": [claim["id"]]} for text in texts]
        return {
            "instructions": client.instructions,
            "tools": tools,
            "progress": progress,
            "report": await call("read_report", run=run),
            "claim": await call("read_claim", run=run, claim=claim["id"]),
            "checked": await call("check_sentences", run=run, sentences=sentences),
            "found": await call("search_findings", query=question),
        }


if __name__ == "__main__":
    print(json.dumps(asyncio.run(investigate(sys.argv[1], sys.argv[2], sys.argv[3], sys.argv[4:]))))
