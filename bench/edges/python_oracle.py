"""Prints, as JSON, what jedi says each call refers to. Takes the clone's path, and its files as JSON on stdin."""

import ast
import json
import os
import sys

import jedi


def callees(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield node.func
        yield from getattr(node, "decorator_list", [])


def calls_in(root, path, project):
    with open(os.path.join(root, path), encoding="utf-8") as file:
        source = file.read()
    script = jedi.Script(source, path=os.path.join(root, path), project=project)
    lines = source.split("\n")
    for callee in callees(ast.parse(source)):
        if not isinstance(callee, (ast.Name, ast.Attribute)):
            continue
        # ast counts bytes, and jedi characters.
        column = len(lines[callee.end_lineno - 1].encode()[: callee.end_col_offset].decode())
        targets = [
            {
                "path": os.path.relpath(found.module_path, root) if found.module_path else "../builtins",
                "name": found.name,
                "isCallable": found.type in ("function", "class"),
            }
            for found in script.goto(callee.end_lineno, column - 1, follow_imports=True)
        ]
        if targets:
            yield {"path": path, "name": getattr(callee, "attr", None) or callee.id, "targets": targets}


def main(root):
    project = jedi.Project(root, added_sys_path=[os.path.join(root, "src")])
    json.dump([call for path in json.load(sys.stdin) for call in calls_in(root, path, project)], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
