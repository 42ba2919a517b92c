"""The Discord bot: Discord only, with every rule left to the core."""
