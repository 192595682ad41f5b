"""Lists the Java tests that the last run in a checkout skipped, each with its reason."""

import sys
from pathlib import Path
from xml.etree import ElementTree

reports = (report for depth in ("*", "*/*") for report in Path(sys.argv[1]).glob(f"{depth}/target/surefire-reports/*.xml"))
skipped = sorted(
    f"  {case.get('classname', '').rpartition('.')[2]} {case.get('name')}: {why.get('message') or why.text}".splitlines()[0]
    for report in reports
    for case in ElementTree.parse(report).iter("testcase")
    for why in case.iter("skipped")
)
print(f"Java tests skipped: {len(skipped)}", *skipped, sep="\n")
