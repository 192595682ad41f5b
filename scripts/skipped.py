"""Lists the Java tests that the last run in a checkout skipped, each with its reason."""

import re
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

skipped: Counter[str] = Counter()
for module in ("*", "*/*"):
    for report in Path(sys.argv[1]).glob(f"{module}/target/surefire-reports/*.xml"):
        for case in ElementTree.parse(report).iter("testcase"):
            for skip in case.iter("skipped"):
                reason = (skip.get("message") or skip.text or "").strip().partition("\n")[0]
                test = f"{case.get('classname', '').rpartition('.')[2]}.{case.get('name', '').partition('(')[0]}"
                skipped[f"{test}: {re.sub('.*Assumption failed: ', '', reason)}"] += 1
print(f"Java tests skipped: {skipped.total()}")
for line, count in sorted(skipped.items()):
    print(f"  {count} of {line}")
