"""How fast one player may go."""

from collections.abc import Callable

BURST, PER_SECOND, MOST_REMEMBERED = 20, 1.0, 10_000


class RateLimit:
    """A token bucket for each person, kept as the time at which it will be full again."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._full_at = clock, dict[int, float]()

    def allows(self, person: int, cost: int = 1) -> bool:
        now = self._clock()
        if len(self._full_at) > MOST_REMEMBERED:
            self._full_at = {other: time for other, time in self._full_at.items() if time > now}
        full_at = max(self._full_at.get(person, now), now) + cost / PER_SECOND
        if is_allowed := full_at - now <= BURST / PER_SECOND:
            self._full_at[person] = full_at
        return is_allowed
