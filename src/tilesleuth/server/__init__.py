"""The web server. It alone holds the truth, and sends each connection only its own view."""
