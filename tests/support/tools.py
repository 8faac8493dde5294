"""Skipping the tests for which this machine lacks something, except in CI."""

import os
import shutil
import unittest


def skip(reason):
    if os.environ.get("NQ_TESTS_MAY_SKIP") == "no":
        raise AssertionError(reason)
    raise unittest.SkipTest(reason)


def tool(*names):
    """The path of the first of these programs that is installed. Skips the test if none is."""
    return next(filter(None, map(shutil.which, names)), None) or skip(
        f"{names[0]} is not installed")
