"""Counts and latencies in Prometheus's format. No label comes from what a caller sent."""

from collections.abc import Iterable
from time import perf_counter

from flask import Response, request
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest

from unbarb import Analysis
from unbarb.server.guards import was_sealed

# Coral gives up after 0.8 s.
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 0.8, 2, 5, 15, 60)
_STARTED = "unbarb.started"


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self._requests = Counter(
            "unbarb_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "unbarb_request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, registry=registry
        )
        self._comments = Counter("unbarb_comments", "Comments judged.", ["verdict"], registry=registry)

    def start_request(self) -> None:
        request.environ[_STARTED] = perf_counter()

    def count_request(self, response: Response) -> Response:
        if was_sealed():  # The request that carried it is counted.
            return response
        route = request.url_rule.rule if request.url_rule else "unknown"
        self._requests.labels(route, response.status_code).inc()
        self._seconds.labels(route).observe(perf_counter() - request.environ[_STARTED])
        return response

    def count_comments(self, analyses: Iterable[Analysis]) -> None:
        for analysis in analyses:
            verdict = "toxic" if analysis.toxic else "clean" if analysis.checked else "unchecked"
            self._comments.labels(verdict).inc()

    def page(self) -> Response:
        return Response(
            generate_latest(self._registry), content_type="text/plain; version=0.0.4; charset=utf-8"
        )
