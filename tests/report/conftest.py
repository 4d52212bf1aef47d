"""Runs written by hand, so that every number that a report should show is known."""

import json
import shutil
from types import SimpleNamespace

import pandas as pd
import pytest

import gengap
from gengap.figures.defaults import figures_for
from gengap.figures.files import draw
from gengap.report import staging
from gengap.report.rendering import render
from gengap.study.loading import load_study
from gengap.summary.results import Tables
from gengap.tables.spreadsheet import to_csv

# Markup of Markdown, HTML, Quarto, Typst, LaTeX and Jinja.
HOSTILE = (
    "<script>alert(1)</script> <img src=x> {{< env HOME >}} {{< include /x >}} #panic() @fig-none ?@x $x^2$ "
    "*a* _b_ `c` [d](e) [^f] ] ::: <!--part 0--> << 1 >> &amp; \\LaTeX // \"g\" 'h' -- -? ~i~ | {#j} %23"
)
DRAWING = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="454pt" height="90pt" viewBox="0 0 454 90">\n'
    '<path d="M0 80L454 10" style="stroke: #0b5fa5; font-family: \'A &amp; B\'"/>\n</svg>\n'
)
METRICS = {"e_train": 0.0362, "e_new": 0.5, "gap": 0.4638, "bias2": 0.1, "variance": 0.3, "noise": 0.1}
CLAIM = dict.fromkeys(["source", "published", "corrects"], "") | {
    "verdict": "supported",
    "expected_verdict": "supported",
    "estimate": 0.25,
    "se": 0.004,
    "check": "gap(degree=1) > 0",
}
CHAPTERS = {
    "0-findings.qmd": "# Findings\n\n<< totals() >>\n\nSee << see('lines') >> and << see('absent') >>.\n",
    "1-lines.qmd": r"""# Lines
<% if section('lines') %>
## Do lines fit? {#sec-lines}

With $E_\text{new} = \mathbb{E}[(y - \hat f(x))^2]$ and
$$\underbrace{\sigma^2}_\text{noise} + \frac{1}{n} \sum_{i=1}^n a_i + b + c + d + e + f + g + h + i + j$$

<< figure('lines', 'errors') >>

> The training error is << value('lines', 'e_train(degree=1)') >> (@fig-lines-errors).

<< table('lines', ['degree', 'e_train', 'e_new']) >>

<< claims('lines') >>
<% endif %>
""",
    "2-absent.qmd": "# Never shown\n<% if section('absent') %><< value('absent', 'gap()') >><% endif %>\n",
    "8-errata.qmd": "# Errata\n\n<< errata() >>\n\n<< published() >>\n\n# Ledger\n\n<< ledger() >>\n",
}


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def summary_of(learner, degrees):
    """Each metric has a standard error of 0.004. The last cell has a failed fit."""
    frame = pd.DataFrame({"cell": [f"c{d}" for d in degrees], "learner": learner, "n_train": 20})
    frame = frame.assign(degree=degrees, loss="squared", replicates=2000, failed=0, engine="linear")
    for name, value in (METRICS | {"bias2_plus_noise": 0.2}).items():
        ends = {f"{name}_low": value - 0.008, f"{name}_high": value + 0.008}
        frame = frame.assign(**{name: value, f"{name}_se": 0.004}, **ends)
    frame = frame.assign(e_new_median=0.4, e_new_q05=0.2, e_new_q95=0.9, tail_k=0.1, reliable=True, note="")
    frame.loc[frame.index[-1], ["failed", "reliable", "note"]] = [1, False, f"A fit failed: {learner}"]
    return frame


def write_run(folder, name="lines", text="Plain text", claims=(), quick=False, degrees=(1, 3, 9)):
    """Write one study's run with `text` wherever a user's words go, and return the study."""
    tables, figures = folder / "tables" / name, folder / "figures" / name
    figures.mkdir(parents=True)
    paired = {"cell": f"c{degrees[1]}", "against": f"c{degrees[0]}", "replicates": 2000}
    for column, value in {"difference": -0.103, "share_worse": 0.25}.items():
        paired |= {column: value, f"{column}_se": 0.01}
        paired |= {f"{column}_low": value - 0.02, f"{column}_high": value + 0.02}
    paired |= {"difference_median": -0.09, "reliable": True}
    # Two batches, 0.004 either side of the mean, have a standard error of 0.004.
    halves = {name: [value - 0.004, value + 0.004] * len(degrees) for name, value in METRICS.items()}
    frames = Tables(
        summary_of(text, degrees), pd.DataFrame([paired]), batches=pd.DataFrame(halves), swept=["degree"]
    )
    write(tables, frames.files())

    (figures / "index.json").write_text('["errors"]')
    (figures / "errors.svg").write_text(DRAWING)
    (figures / "errors.csv").write_text("degree,σ\n1,0.5\n", encoding="utf-8")
    (figures / "errors.json").write_text(json.dumps({"caption": text, "alt": text, "explorer": None}))

    rows = [CLAIM | {"study": name, "statement": text} | claim for claim in claims]
    (folder / "claims.csv").write_bytes(
        to_csv(pd.DataFrame(rows, columns=["id", "study", "statement", *CLAIM]))
    )
    sizes = {"seed": 12345, "cells": len(degrees), "replicates": 2000, "fits": 2000 * len(degrees)}
    provenance = {
        "gengap": {"version": "0.1.0", "commit": None},
        "command": f"gengap study '{name}.yaml'",
        "quick": quick,
        "packages": {"numpy": "2.0.0"},
        "studies": [{"name": name, "file": f"{name}.yaml", "engines": ["linear"], **sizes}],
    } | dict.fromkeys(["python", "platform", "cpu", "blas"], "any")
    (folder / "provenance.json").write_text(json.dumps(provenance))
    return load_study(
        {
            "name": name,
            "title": text,
            "description": text,
            "data": {"x": "uniform(-1, 1)", "f": "sin(pi * x)", "noise": "normal(0, 0.3)"},
            "n_train": [20],
            "learners": {text: {"estimator": "gengap.Polynomial", "sweep": {"degree": list(degrees)}}},
        }
    )


def stage_chapters(folder, study, chapters):
    """Stage the lecture document with these chapters in place of the real ones."""
    ignore = shutil.ignore_patterns("chapters")
    templates = shutil.copytree(staging.TEMPLATES, folder / "templates", ignore=ignore)
    (templates / "chapters").mkdir()
    for name, text in chapters.items():
        (templates / "chapters" / name).write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staging, "TEMPLATES", templates)
        staging.stage(folder, [study], "lectures", folder / "staged")
    return folder / "staged"


@pytest.fixture(scope="session")
def runs():
    return SimpleNamespace(write=write_run, stage_chapters=stage_chapters, hostile=HOSTILE)


def rendered(staged, formats=("html", "pdf")):
    write(staged.parent, render(staged, formats))
    return staged.parent


@pytest.fixture(scope="session")
def lecture_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture run")
    wrong = {"verdict": "contradicted", "expected_verdict": "contradicted", "source": "Bergen: slide 2"}
    claims = [
        {"id": "wrong", "statement": "The gap is negative.", **wrong},
        {"id": "other", "statement": "Lines underfit.", "source": "Oslo: page 1", "published": "0.26"},
        {
            "id": "right",
            "statement": "The gap is positive.",
            "source": "Bergen: slide 2",
            "corrects": "wrong",
        },
        {"id": "open", "statement": "Cubics win.", "source": "Oslo: page 2", "verdict": "inconclusive"},
        {"id": "odd", "statement": "Noise is nil.", "source": "Oslo: page 3", "verdict": "contradicted"},
    ]
    return rendered(stage_chapters(folder, write_run(folder, claims=claims, quick=True), CHAPTERS))


@pytest.fixture(scope="session")
def hostile_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile run")
    name = "naïve v1.0+x"
    study = write_run(folder, name, HOSTILE, [{"id": "a", "source": HOSTILE, "published": HOSTILE}])
    finding = {"question": "Question?", "answer": HOSTILE}
    advice = {"headline": HOSTILE, "findings": [finding], "limits": [HOSTILE, "1. # = > - not a list"]}
    column = {"name": HOSTILE, "role": "left out", "kind": "text", "missing": 2, "reason": "an identifier"}
    account = {
        **dict.fromkeys(["source", "target"], HOSTILE),
        **{"read_as": "text", "row_word": "line", "task": "classification", "task_reason": "it holds text"},
        **{"rows_read": 1200, "rows_used": 1198, "copies": 1, "groups": 1197},
        "dropped": [{"reason": "no value for y", "count": 2, "rows": [5, 1041]}],
        "columns": [column],
        "preparation": {HOSTILE: "None."},
        "classes": [{"label": HOSTILE, "rows": 3, "rare": True}],
    }
    for file, content in {"advice.json": advice, "data.json": account}.items():
        (folder / "tables" / name / file).write_text(json.dumps(content))
    staging.stage(folder, [study], "studies", folder / "staged")
    return rendered(folder / "staged")


@pytest.fixture(scope="session")
def explorer_report(tmp_path_factory):
    """A report on real tables, whose figure has a slider."""
    folder = tmp_path_factory.mktemp("real run")
    figures = [{"kind": "fits", "name": "errors", "where": {"degree": 1}, "explore": "degree"}]
    result = gengap.run(write_run(folder).model_dump(exclude_unset=True) | {"figures": figures})
    write(folder / "tables/lines", result.tables.files())
    write(folder / "figures/lines", draw(*figures_for(result.study.figures, result.tables), result.tables))
    staging.stage(folder, [result.study], "studies", folder / "staged")
    return rendered(folder / "staged", ["html"])
