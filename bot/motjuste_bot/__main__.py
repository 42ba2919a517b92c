"""The `motjuste-bot` command."""

import logging
import os
import re
import sys

import click

from motjuste.errors import MotjusteError

TOKEN = "MOTJUSTE_BOT_TOKEN"
MISCONFIGURED = 78  # EX_CONFIG: the service file tells systemd not to restart on it
INSTRUCTIONS = f"""
1. Make an application at https://discord.com/developers/applications
2. On its Bot page, choose Reset Token and copy the token. It needs no privileged intent.
3. Put the token in the environment variable {TOKEN}, and run motjuste-bot again.

The games also run with no token: motjuste play --help"""


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--lang", metavar="CODE", help="The network's language, such as en or fr.")
@click.option("--low-memory", is_flag=True, default=None, help="Do without the encoder.")
@click.version_option(package_name="motjuste")
def main(lang: str | None, low_memory: bool | None) -> None:
    """Run the Discord bot. Its token comes from the environment variable MOTJUSTE_BOT_TOKEN."""
    token = os.environ.pop(TOKEN, "").strip().strip("\"'").removeprefix("Bot ")  # child processes need not have it
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        _give_instructions(f"{TOKEN} does not hold a token." if token else f"{TOKEN} is not set.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import aiohttp
    import discord

    from motjuste.cli.terminal import TerminalProgress
    from motjuste.engine import Engine
    from motjuste.games.host import Host
    from motjuste_bot.commands import make_bot

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord.http").setLevel(logging.ERROR)  # its warnings quote addresses, which may hold a token
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        with TerminalProgress() as progress:
            # Moves run side by side, so a second thread for each would only make them wait for one another.
            engine = Engine(language=lang, low_memory=low_memory or None, progress=progress, threads=1)
            make_bot(Host(engine)).run(token, log_handler=None)
    except discord.LoginFailure:
        _give_instructions(f"Discord refused the token in {TOKEN}.")
    except discord.ConnectionClosed as error:  # discord.py reconnects by itself unless that cannot help
        _give_instructions(f"Discord closed the connection with the code {error.code}. The token may have been reset.")
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        sys.exit(f"Error: Discord could not be reached ({type(error).__name__}). Check the network, and try again.")
    except (MotjusteError, OSError) as error:
        sys.exit(f"Error: {error}")


def _give_instructions(problem: str) -> None:
    click.echo(f"Error: {problem}\n{INSTRUCTIONS}", err=True)
    sys.exit(MISCONFIGURED)


if __name__ == "__main__":
    main()
