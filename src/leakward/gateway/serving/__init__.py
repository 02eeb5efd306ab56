"""The I/O that the gateways share: listening, connecting, the operator's log, metrics, and threads for long scans."""
