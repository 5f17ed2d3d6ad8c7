"""The web application: the review page, and the HTTP API that it calls."""
