"""A short run of the walk. For a long one: python -m tests.walk 50000"""

import pytest

from tests.walk.walk import Walk


@pytest.mark.parametrize("seed", range(30))
def test_whatever_users_do_all_holds_and_the_phones_come_to_agree(seed):
    walk = Walk(seed)
    try:
        walk.run()
    finally:
        print(*walk.log, sep="\n")  # Shown if it fails.
    assert walk.witness.must_stay()
