"""Prints, as JSON, grimp's import graph of the packages in a checkout's root and its src folder."""

import json
import sys
from pathlib import Path

import grimp

checkout = Path(sys.argv[1])
# In the root, only an __init__.py tells a package from a folder of scripts.
markers = [*checkout.glob("*/__init__.py"), *checkout.glob("src/*/*.py")]
roots = {
    marker.parent.name: marker.parent.parent
    for marker in markers
    if marker.parent.name.isidentifier()
}
sys.path[:0] = [str(root) for root in set(roots.values())]
graph = grimp.build_graph(*roots, cache_dir=None)


def file_of(module):
    stem = roots[module.split(".")[0]].joinpath(*module.split("."))
    package = stem / "__init__.py"
    file = package if package.exists() else stem.with_name(stem.name + ".py")
    return file.relative_to(checkout).as_posix()


files = {module: file_of(module) for module in graph.modules}
edges = [
    [files[module], files[imported]]
    for module in sorted(files)
    for imported in sorted(graph.find_modules_directly_imported_by(module))
]
json.dump({"files": sorted(files.values()), "edges": edges}, sys.stdout)
