from helpers import csv, numbered, record, run


def finding(errors_of):
    """Five observers of 40 units, each wrong on their own units."""
    rows = [["B" if unit % 2 != (unit in errors_of(observer)) else "A" for observer in range(5)] for unit in range(40)]
    values = record(labels="AB", ratings_per_unit=5, data={"layout": "ratings"})
    return run(values, csv(numbered(["Ana", "Ben", "Cy", "Dee", "Eli"], rows))).summary().findings[0]


def test_two_poor_observers_do_not_mask_each_other():
    errors = [range(10), range(10, 20), [20], [21], [22]]
    assert finding(errors.__getitem__).startswith("Ana and Ben differ most, agreeing 66.9% of the time")


def test_one_poor_observer_or_none():
    assert finding([range(10), [11], [20], [21], [22]].__getitem__).startswith("Ana differs most")
    assert finding(lambda observer: [observer]).startswith("No observer stands far below")
