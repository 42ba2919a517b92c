"""The SQLite file that holds what cannot be made again."""

from motjuste.store.database import Store

__all__ = ["Store"]
