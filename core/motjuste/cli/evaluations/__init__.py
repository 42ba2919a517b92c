"""One module for each subcommand of `motjuste eval`."""
