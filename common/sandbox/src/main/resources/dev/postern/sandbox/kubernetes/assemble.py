"""Makes a module of each name and source among its arguments, and runs the last. So the image needs no file of ours."""

import sys
from types import ModuleType

for name, source in zip(sys.argv[2::2], sys.argv[3::2], strict=True):
    module = sys.modules[name] = ModuleType(name)
    exec(compile(source, name, "exec"), vars(module))
module.main(sys.argv[1])
