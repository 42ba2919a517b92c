"""The `motjuste-lsp` command."""

import logging
import os
import sys

import click


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Accepted for editors that pass it: there is no other way."
)
@click.version_option(package_name="motjuste")
def main() -> None:
    """Serve an editor over standard input and output."""
    # Whatever else is printed, by this process or its children, goes to standard error.
    protocol = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.disable()  # pygls logs whole messages, which hold the writer's text
    # Our matrices are small, and BLAS's waiting threads would take the cores that the encoder needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from motjuste_lsp.server import create_server

    server = create_server()
    try:
        was_shut_down = server.protocol.serve(sys.stdin.buffer, protocol)
    finally:
        server.worker.stop()
    sys.exit(0 if was_shut_down else 1)  # as the protocol asks


if __name__ == "__main__":
    main(prog_name="motjuste-lsp")
