"""Sixteen threads, each with its own queue, get the bits that one alone does."""

import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

from catalogue import every_call, follows_routes, routes, settings
from desk import Desk
from library import BACKEND, complaints

THREADS = 16
ORDER = {"cuda": 100, "host": 24}.get(BACKEND, 5)


def outcomes(wanted, start=0.0, together=None):
    """Makes the calls that are wanted, from that part of the way through their list."""
    with Desk(size=1 << 23) as desk:
        calls = [call for call in every_call(desk, ORDER) if wanted(call)]
        first = int(start * len(calls))
        if together:
            together.wait()
        return {str(call): call.run() for call in calls[first:] + calls[:first]}


def gives_no_address(call):
    return not call.name.startswith("magma_queue_get")


class Threads(unittest.TestCase):
    def check(self, wanted):
        # Four at a time are in the same routine, and the rest elsewhere.
        together = threading.Barrier(THREADS)
        with ThreadPoolExecutor(THREADS) as pool:
            team = list(pool.map(lambda i: outcomes(wanted, i % 4 / 4, together), range(THREADS)))
        alone = outcomes(wanted)
        self.assertTrue(alone)
        self.assertEqual(complaints.read(), "")
        self.assertEqual([call for call, (status, _) in alone.items() if status], [])
        self.assertEqual(
            {call for own in team for call in alone if own[call] != alone[call]}, set()
        )

    def test_from_a_cold_start_in_every_routine(self):
        self.check(gives_no_address)

    def test_on_every_route(self):
        for route in routes(ORDER):
            with self.subTest(**route), settings(route):
                self.check(follows_routes)
