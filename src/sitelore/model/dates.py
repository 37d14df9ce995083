"""Unix times as people read them."""

from datetime import UTC, datetime

DAY = 24 * 3600
FOREVER = 2**62


def date_of(time: int) -> str:
    """YYYY-MM-DD in UTC; "" for an unknown time."""
    return datetime.fromtimestamp(time, UTC).date().isoformat() if time > 0 else ""
