"""The web server. It alone knows every tile, and sends each connection only its own view.

``tables``, ``players``, ``pairing``, ``tournaments`` and ``study`` are features.
``identity``, ``storage``, ``sockets`` and ``workers`` are shared, and import no feature. ``app`` puts them together.
"""
