"""Fictional sheets for the page's tests, and the words of the buttons that most of them press."""

from pathlib import Path

from helpers import SAMPLES, csv, numbered

WEEK = 'Interval\tAna\tBen\tNotes\r\n1\t2\t2\t\r\n2\t0\t1\t"late,\nsorry"\r\n3\t3\t3\t\r\n4\t1\t0\t\r\n5\t4\t4\t\r\n'
RATINGS = csv(numbered(["Ana", "Ben"], ["AA"] * 4 + ["AB"] * 3 + ["BA"] + ["BB"] * 2))
WORKBOOKS = {path.stem: path.read_bytes() for path in (Path(__file__).parent / "workbooks").glob("*.xlsx")}
SHOW = "Yes, show the agreement"
COUNTED, TRIALS, EVENTS, CATEGORIES = "How often the behavior", "A code for each", "Event times", "For kappa"


def files_of(name, *, with_the_record=True):
    return {p.name: p.read_bytes() for p in (SAMPLES / name).iterdir() if with_the_record or p.suffix != ".yaml"}


def one_session(*pairs):
    return csv([["Interval", "Ana", "Ben"], *([at, *pair] for at, pair in enumerate(pairs, 1))])


def result_of(page):
    """Agreeing to the reading, where that is asked."""
    assert not page.said("questions"), page.said("questions")
    return (page.press(SHOW) if page.said("confirm") else page).said("result")


PICTURED = {
    "across": ",10/5/2026,,10/12/2026,\nStep,Ana,Ben,Ana,Ben\nTurn on water,I,I,I,I\nWet hands,P,P,I,I\n"
    "Get soap,P,I,P,P\nRinse,I,I,I,I\n% independent,50%,75%,75%,75%\n",
    "blocks": "Observer: Ana,,,,,\nInterval,1,2,3,4,5\nHitting,2,0,1,3,0\nYelling,0,1,1,0,2\n,,,,,\n"
    "Observer: Ben,,,,,\nInterval,1,2,3,4,5\nHitting,2,0,1,2,0\nYelling,0,1,1,0,2\n",
    "ticks": ",Ana,,,Ben,,\nTrial,Correct,Prompted,Error,Correct,Prompted,Error\n1,x,,,x,,\n2,,x,,,x,\n3,,,x,,x,\n"
    "4,x,,,x,,\n5,,,x,,,x\n",
}
"""In the manual."""
