"""The model gateway: an HTTP relay to one provider, with the guard between.

``relay`` takes each call through, ``outgoing`` screens a request and ``delivery`` returns a reply.
"""
