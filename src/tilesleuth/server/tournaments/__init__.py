"""Swiss tournaments for a room full of people. docs/club.md describes them."""
