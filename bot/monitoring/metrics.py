"""The bot measures these things about itself, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10)


def _timing(name: str, meaning: str) -> Histogram:
    return Histogram(f"solitaire_{name}_seconds", meaning, buckets=_SECONDS, registry=REGISTRY)


CLICK_TIME = _timing("click", "From receiving a click to Discord's taking the answer.")
RENDER_TIME = _timing("render", "Drawing and encoding a table, with any wait for a turn.")
LOOP_LAG = _timing("loop_lag", "How late the event loop wakes a sleeper.")
ERRORS = Counter("solitaire_errors", "Failures, by kind.", ["kind"], registry=REGISTRY)
OPEN_GAMES = Gauge("solitaire_open_games", "Games that can be resumed.", registry=REGISTRY)
POOL_DEPTH = Gauge("solitaire_pool_depth", "Proven deals waiting.", ["variant"], registry=REGISTRY)
