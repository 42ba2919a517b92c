"""The rules and state of each game, for any front end. See docs/games.md."""
