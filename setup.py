"""Lists the packages, and installs docs/ as resources/docs for the window's Help.

pyproject.toml holds the rest. It can find packages or name them, but not both.
"""

from setuptools import find_namespace_packages, setup

packages = find_namespace_packages(include=["assistant*", "ui*", "resources*"])
docs = [f"resources.{name}" for name in find_namespace_packages(include=["docs*"])]
setup(packages=[*packages, *docs], package_dir={"resources.docs": "docs"})
