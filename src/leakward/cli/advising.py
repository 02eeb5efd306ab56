"""Adds to a finished report the advice that the options ask for."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from leakward.cli.options import Reporting
from leakward.cli.progress import progress_bar
from leakward.model.report import Report


def advised(report: Report, options: Reporting, sources: Iterable[tuple[str, bytes]]) -> Report:
    if options.intelligence:
        from leakward.advice.causes import analyse

        report = replace(report, intelligence=analyse(report))
    if options.ai or options.ai_llm:
        from leakward.advice.hypotheses import hypothesize

        report = replace(report, ai=hypothesize(report, sources))
    if options.llm or options.ai_llm:
        from leakward.advice.llm import Endpoint, explain
        from leakward.policy.project import open_project

        endpoint = Endpoint.of(options.llm_url, options.llm_model, os.environ)
        project = open_project(Path.cwd(), options.config or ())
        with ExitStack() as stack:
            progress = progress_bar(stack, "Asking the model")
            notes = explain(
                report,
                endpoint,
                project.policy,
                project.lock,
                findings=options.llm,
                hypotheses=options.ai_llm,
                progress=progress,
            )
        report = replace(report, llm=notes)
    return report
