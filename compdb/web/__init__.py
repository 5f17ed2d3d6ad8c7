"""The review page: a small web server on loopback, and the page that it serves."""
