"""The benchmark's baseline: FastMCP's server for an OpenAPI document, with the credential in its own process."""

import json
import ssl
import sys
from pathlib import Path

import httpx2
from fastmcp import FastMCP

document, base_url, authority, key, port = sys.argv[1:]
trust = ssl.create_default_context(cafile=authority)
# The provider's name leads nowhere, so it is reached by its address.
trust.check_hostname = False
trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
client = httpx2.AsyncClient(base_url=base_url, headers={"Authorization": f"Bearer {key}"}, verify=trust)
FastMCP.from_openapi(json.loads(Path(document).read_bytes()), client).run(
    "http",
    host="127.0.0.1",
    port=int(port),
    json_response=True,
    log_level="warning",
    show_banner=False,
    uvicorn_config={"access_log": False},
)
