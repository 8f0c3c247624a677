"""Compiling each template once, and not once in every process that the tests start."""

import hashlib
from pathlib import Path

import jinja2
from django.template import engines


def keep_compiled_templates() -> jinja2.Environment:
    """Jinja notices when a template changes, but not when its own version or options do."""
    from combat.screens import templating  # it needs the settings

    compiler = hashlib.sha256(Path(templating.__file__).read_bytes() + jinja2.__version__.encode())
    folder = Path(__file__).parent / "__pycache__" / f"templates-{compiler.hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    environment = engines["jinja2"].env
    environment.bytecode_cache = jinja2.FileSystemBytecodeCache(str(folder))
    return environment
