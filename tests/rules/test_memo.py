import weakref
from dataclasses import dataclass

import pytest

from combat.rules import memo


@dataclass(frozen=True)
class Toy:
    name: str


@dataclass(frozen=True)
class Label:
    text: str


def labeller():
    return memo.memoized(lambda toy, suffix="": Label(f"{toy.name}{suffix}"))


def test_a_result_is_kept_for_the_very_subject_and_equal_arguments():
    label, bear = labeller(), Toy("Bear")
    first = label(bear, 1)
    assert (label(bear, 2), label(bear, 1)) == (Label("Bear2"), Label("Bear1"))
    assert label(bear, 1) is first
    assert label(Toy("Bear"), 1) is not first


def test_a_result_goes_when_its_subject_does():
    label, bear = labeller(), Toy("Bear")
    result = weakref.ref(label(bear))
    assert result() == Label("Bear")
    del bear
    assert result() is None


def test_a_subject_at_a_dead_ones_address_gets_its_own_result():
    label, addresses = labeller(), set()
    for number in range(100):
        toy = Toy(str(number))
        addresses.add(id(toy))
        assert label(toy) == Label(str(number))
        del toy
    assert len(addresses) < 100


def test_one_subject_keeps_only_a_few_results():
    label, bear = labeller(), Toy("Bear")
    results = [weakref.ref(label(bear, number)) for number in range(100)]
    assert 0 < sum(result() is not None for result in results) <= memo._MOST_RESULTS


def test_only_the_latest_result_may_be_kept_and_it_goes_with_its_subject():
    label, bear = memo.memoized_latest(lambda toy, n: Label(f"{toy.name}{n}")), Toy("Bear")
    earlier, latest = weakref.ref(label(bear, 1)), weakref.ref(label(bear, 2))
    assert (earlier(), latest()) == (None, Label("Bear2"))
    assert label(bear, 2) is latest()
    del bear
    assert latest() is None


def test_a_failure_is_not_kept():
    divisors, bear = [2, 0], Toy("Bear")
    share = memo.memoized(lambda _: 6 / divisors.pop())
    with pytest.raises(ZeroDivisionError):
        share(bear)
    assert share(bear) == 3


def test_tuples_of_the_very_same_rows_share_a_result_and_equal_ones_do_not():
    built = []
    shared = memo.shared_by_rows(lambda *tuples: built.append(tuples) or memo.Rows(tuples))
    wall, door, twin = [1], [2], [2]
    walls = (wall, wall)
    first = shared(walls, (door,))
    assert shared(walls, (door,)) is first
    assert shared((wall, wall), (door,)) is first
    assert shared(walls, (twin,)) is not first
    assert shared(walls, (door,)) is first
    assert len(built) == 2
