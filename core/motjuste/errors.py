"""Failures that are the user's to fix. Front ends show their message and no traceback."""


class MotjusteError(Exception):
    """Its message names the cause and, where there is one, the cure."""


class QueryError(MotjusteError):
    """A query that cannot be understood."""
