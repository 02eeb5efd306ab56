import pytest

from leakward.catalog.detection import NerSettings, OwnCategory
from leakward.model.errors import InputError
from leakward.model.terms import Status
from leakward.policy.decide import decide
from leakward.policy.findings import findings
from leakward.policy.lock import Lock
from tests.support.policies import policy_from, sent


def refusal(folder, text, capfd):
    with pytest.raises(InputError) as error:
        policy_from(folder, text)
    assert capfd.readouterr().err == ""
    return str(error.value)


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ("patern: x", "Did you mean 'pattern'?"),
        ("pattern: '(a'", "not a valid pattern: missing )"),
        ("pattern: 'a)(b'", "not a valid pattern"),
        ("pattern: '(?<=a)b'", "no lookaround"),
        ("pattern: '(a{999}){999}'", "not a valid pattern"),
        ("pattern: 'a*'", "matches empty text"),
        ("pattern: [A-Z]", "single quotes"),
        (r'pattern: "\d+"', "single quotes"),
        (r'pattern: "\bA1"', "backspace"),
        ("validator: lunh", "Did you mean 'luhn'?"),
        ("validator: stdnum.nl.bns", "Did you mean 'stdnum.nl.bsn'?"),
        ("validator: os.system", "unknown validator"),
        ("validator: stdnum.util", "unknown validator"),
        ("validator: luhn", "needs a 'pattern'"),
        ("groups: [finacial]", "Did you mean 'financial'?"),
        ("confidence: hihg", "Did you mean 'high'?"),
        ("labels: [one two three four five]", "1 to 4 words"),
        ("labels: ['#']", "1 to 4 words"),
        ("labels: one, two", "List several"),
        ("matches: [A1]", "there is none"),
    ],
)
def test_a_bad_category_names_its_line(tmp_path, capfd, setting, says):
    message = refusal(tmp_path, f"detect:\n  categories:\n    badge:\n      name: badge\n      {setting}", capfd)
    assert "config.yaml:5: " in message
    assert says in message


@pytest.mark.parametrize(
    ("section", "says"),
    [
        ("categories: {badge: {name: badge}}", "needs a 'pattern' or 'labels'"),
        ("categories: {badge: {pattern: A1, needs_label: true}}", "needs 'labels'"),
        ("categories: {financial: {pattern: A1}}", "Choose another id"),
        ("categories: {'my id': {pattern: A1}}", "cannot be a category"),
        ("categories: {badge: {pattern: A1, matches: [A1, A2]}}", "example 2 of 'matches' does not fit"),
        (r"categories: {badge: {pattern: '\d+', validator: Luhn, matches: 19}}", "fails luhn"),
        ("categories: {badge: {pattern: A1, ignores: A1}}", "example 1 of 'ignores' is matched"),
        ("allow: ['*']", "allows every value"),
        ("allow: [{pattern: '^.+$'}]", "allows every value"),
        (r"allow: [{pattern: '\S*', data: '*'}]", "allows every value"),
        ("allow: [{data: email}]", "needs 'values'"),
        ("allow: [{values: [], fields: a}]", "'values' must be a value"),
        ("allow: [{pattern: , fields: a}]", "'pattern' must be text"),
        ("allow: [{values: a, pattern: b}]", "two entries"),
        ("allow: [{values: 1.50}]", "single quotes"),
        ("allow: [{fields: '*'}]", "a field is a key"),
        ("allow: [{values: a, data: emial}]", "Did you mean 'email'?"),
        ("allow: {value: a}", "Did you mean 'values'?"),
        ("ner: {threshold: 80}", "less than or equal to 1"),
        ("ner: {modle: a}", "Did you mean 'model'?"),
        ("ner: true", "keys with values"),
    ],
)
def test_a_bad_section_names_its_line(tmp_path, capfd, section, says):
    message = refusal(tmp_path, f"detect:\n  {section}", capfd)
    assert "config.yaml:2: " in message
    assert says in message


def test_later_scalars_win_and_lists_add(tmp_path):
    (tmp_path / "weights").mkdir()
    settings = policy_from(
        tmp_path,
        "detect: {categories: {badge: {name: pass, pattern: A1, labels: tag, matches: A1}}, allow: [a],"
        " ner: {model: some/model, revision: abc, threshold: 0.5}}",
        "detect: {categories: {BADGE: {pattern: B1, labels: doorTag}}, allow: [5], ner: {model: weights}}",
        "detect: {categories: , allow: , ner: }",
    ).detection
    assert settings.categories == (OwnCategory(id="badge", name="pass", pattern="B1", labels=("tag", "door tag")),)
    assert [entry.values for entry in settings.allow] == [("a",), ("5",)]
    assert settings.ner == NerSettings(model=str(tmp_path / "weights"), threshold=0.5)


@pytest.mark.parametrize("selector", ["badge", "financial"])
def test_rules_select_an_own_category_and_findings_give_its_name(tmp_path, selector):
    policy = policy_from(
        tmp_path,
        f"rules: [{{data: {selector}, action: deny}}]\nscan: {{names: {{badge: [tag]}}}}",
        "detect: {categories: {badge: {name: door badge, pattern: A1, groups: financial}}}",
    )
    decision = decide(sent(policy, "badge"), policy, Lock())
    assert decision.flow.status is Status.DENIED
    assert findings([decision], policy)[0].detail.startswith("door badge goes to OpenAI")


def test_switching_a_category_off_gets_a_notice(tmp_path):
    [notice] = policy_from(tmp_path, "detect: {allow: [{values: '*', data: ip_address}]}").notices
    assert "Not looked for" in notice
    assert "ip_address" in notice
