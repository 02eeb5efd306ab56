"""The MCP gateway: relays raw JSON-RPC both ways, with the guard between.

``mediator`` judges each message. The client comes over standard input (``bridge``) or HTTP (``relay``); behind
``bridge``, the server is a ``child`` process or a ``remote`` one.
"""
