"""Hatchling runs this as pip installs the game. It adds the sandbox where that has wheels.

A marker in pyproject.toml can't tell Alpine from Debian, nor a 32-bit Python from a 64-bit one.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = list(self.config["dependencies"])
        if any(str(tag) in self.config["sandbox-wheels"] for tag in tags.sys_tags()):
            metadata["dependencies"] += self.config["sandbox"]
