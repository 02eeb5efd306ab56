"""The same checks over HTTP, and a page that uses them."""
