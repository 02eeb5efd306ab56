"""One report from what several stages saw."""

from dataclasses import replace

from leakward.model.report import Report


def combined(code: Report, test: Report) -> Report:
    newest = max(code, test, key=lambda report: report.created)
    return replace(
        test,
        created=newest.created,
        commit=newest.commit,
        stages=code.stages + test.stages,
        scope=code.scope + test.scope,
        partial=code.partial or test.partial,
        flows=code.flows + test.flows,
        findings=code.findings + test.findings,
        blind_spots=code.blind_spots + test.blind_spots,
        notices=code.notices + test.notices,
        stats={**code.stats, **test.stats},
    )
