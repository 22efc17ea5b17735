"""The HTML report: one page, with no script and nothing to fetch.

It is built as a tree of elements, so that what a case file says can only ever be text.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import log1p
from xml.etree.ElementTree import Element, SubElement, tostring

import aclnn
from aclnn.conformance.case import Outcome, Verdict, printable
from aclnn.conformance.options import Options
from aclnn.conformance.reports import summary

_STYLE = """
:root { color-scheme: light dark; --line: #8884; --good: #1a8a45; --bad: #d43d3d; --dim: #888 }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem } h3 { margin: 0; font-size: 1rem }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .25rem .75rem .25rem 0; vertical-align: top }
.list th, .list td { border-bottom: 1px solid var(--line) }
.counts :is(th, td):nth-child(n+2):nth-child(-n+4) { text-align: right; padding-right: 1.5rem }
.good { color: var(--good) } .bad { color: var(--bad) } .dim, caption { color: var(--dim) }
section { border: 1px solid var(--line); border-left: 4px solid var(--bad); border-radius: 6px;
  padding: .75rem 1rem; margin: 1rem 0; overflow-wrap: anywhere }
section p { margin: .25rem 0 .5rem }
.sides { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: start }
.sides table { flex: 1 1 24rem; width: auto; font-size: 13px }
.sides td { padding-block: .1rem; font-family: ui-monospace, monospace }
.sides td:first-child, .histogram td { white-space: nowrap }
.facts td:first-child { color: var(--dim) }
caption { text-align: left }
.histogram td:nth-child(2) { text-align: right } .histogram td:last-child { width: 100% }
.bar { height: 1.1em; margin-top: .2em; background: var(--bad); border-radius: 2px }
.bar.none { background: var(--good) }
summary { cursor: pointer; margin: .5rem 0 } details td { overflow-wrap: anywhere; font-size: 13px }
"""


def render_html(outcomes: Sequence[Outcome], options: Options) -> str:
    total, page = summary.Tally.of(outcomes), Element("html", lang="en")
    head, body = _add(page, "head"), _add(page, "body")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", f"aclnn conform: {total}")
    _add(head, "style", _STYLE)
    _add(body, "h1", str(total), "good" if total.passed and not total.failed else "bad")
    target = options.library or "the built-in runtime"
    _add(body, "p", printable(f"aclnn {aclnn.__version__} on {target}, seed {options.seed}"), "dim")
    _add_counts(body, outcomes)
    if total.failed:
        _add(body, "h2", "Failures")
    for outcome in outcomes:
        if outcome.verdict is Verdict.FAILED:
            _add_failure(_add(body, "section"), outcome)
    if repairs := summary.repair_counts(outcomes):
        _add(body, "h2", "Repairs")
        rows = [(*repair, count) for repair, count in repairs.items()]
        _add_table(body, "list", rows, ["API", "Repair", "Cases"])
    if total.skips:
        _add(body, "h2", "Skipped")
    for reason, count in total.skips.items():
        _add(folded := _add(body, "details"), "summary", f"{reason.value}: {count}")
        skipped = (each for each in outcomes if each.reason is reason)
        _add_table(folded, "list", [(summary.location(each), each.message) for each in skipped])
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _add(parent: Element, tag: str, text: str = "", kind: str = "") -> Element:
    element = SubElement(parent, tag, {"class": kind} if kind else {})
    element.text = text
    return element


def _add_table(
    parent: Element, kind: str, rows: Iterable[Sequence[object]], header: Sequence[str] = ()
) -> list[Element]:
    """Returns the rows below the header."""
    table = _add(parent, "table", kind=kind)
    for tag, cells in [("th", header)] * bool(header) + [("td", row) for row in rows]:
        line = _add(table, "tr")
        for cell in cells:
            _add(line, tag, str(cell))
    return table[bool(header) :]


def _add_counts(body: Element, outcomes: Sequence[Outcome]) -> None:
    tallies = summary.by_api(outcomes)
    rows = [(api, it.passed, it.failed, it.skipped, it.notes) for api, it in tallies.items()]
    lines = _add_table(body, "list counts", rows, ["API", "Passed", "Failed", "Skipped", "Notes"])
    for line, tally in zip(lines, tallies.values(), strict=True):
        if tally.failed:
            line.set("class", "bad")


def _add_failure(section: Element, outcome: Outcome) -> None:
    _add(section, "h3", summary.location(outcome))
    _add(section, "p", outcome.message)
    sides = _add(section, "div", kind="sides")
    _add_table(sides, "facts", summary.details(outcome))
    if outcome.mismatch:
        _add_histogram(sides, outcome.mismatch.histogram)


def _add_histogram(parent: Element, bins: Mapping[str, int]) -> None:
    lines = _add_table(parent, "histogram", [(label, f"{n:,}", "") for label, n in bins.items()])
    caption = Element("caption")
    caption.text = "Elements by absolute error (logarithmic bars)"
    parent[-1].insert(0, caption)
    for line, (label, count) in zip(lines, bins.items(), strict=True):
        bar = _add(line[-1], "div", kind="bar none" if label == "0" else "bar")
        bar.set("style", f"width: {log1p(count) / log1p(max(bins.values())):.1%}")
