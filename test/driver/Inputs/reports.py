"""Checks the reports that formats.test has written."""

import json
from pathlib import Path
from typing import Any


def load(name: str) -> Any:
    return json.loads(Path(name).read_text())


FILE = "sub dir/a,é.cu"
NOT_ANALYSED = "cuda-tidy-not-analysed"
LINE = Path(FILE).read_text().splitlines()[1]

report = load("json")
assert report["version"] == 1
assert report["files"] == ["broken.cu", FILE]
[size, read] = report["findings"]
assert (size["file"], size["line"], size["source"]) == (FILE, 2, LINE)
assert size["check"] == "cuda-printf-format" and size["fix"] and read["notes"]
[failure] = report["failures"]
assert failure["file"] == "broken.cu" and "](x) {0} 100%" in failure["cause"]

issues = load("gitlab")
assert [(i["check_name"], i["location"]) for i in issues] == [
    ("cuda-printf-format", {"path": FILE, "lines": {"begin": 2}}),
    ("cuda-device-var-on-host", {"path": FILE, "lines": {"begin": 4}}),
    (NOT_ANALYSED, {"path": "broken.cu", "lines": {"begin": 1}}),
]
assert len({issue["fingerprint"] for issue in issues}) == 3

[run] = load("sarif")["runs"]
assert run["invocations"][0]["executionSuccessful"] is False
[lost, size_result, read_result] = run["results"]
assert lost["ruleId"] == NOT_ANALYSED and "\\](x) {{0}}" in lost["message"]["text"]
for result in run["results"]:
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"]
    assert rule["help"]["markdown"] and 0 < len(rule["fullDescription"]["text"]) <= 1024
assert len(read_result["relatedLocations"]) == len(read["notes"])
where = size_result["locations"][0]["physicalLocation"]
assert where["artifactLocation"]["uri"] == "sub%20dir/a%2C%C3%A9.cu"
# The line's one accent is two bytes and one UTF-16 unit.
assert where["region"] == {"startLine": 2, "startColumn": size["column"] - 1}

# SARIF's fix gives the text that --fix wrote.
fixed = LINE
for edit in reversed(size_result["fixes"][0]["artifactChanges"][0]["replacements"]):
    region, text = edit["deletedRegion"], edit["insertedContent"]["text"]
    fixed = fixed[: region["startColumn"] - 1] + text + fixed[region["endColumn"] - 1 :]
assert fixed == Path("fixed.cu").read_text().splitlines()[1] != LINE

moved = load("moved")["runs"][0]["results"]
assert moved[1]["locations"] != size_result["locations"]
assert [r["partialFingerprints"] for r in moved] == [
    r["partialFingerprints"] for r in run["results"]
]
