"""Why pip failed, from its output. Like bootstrap.py, this has to load on an old Python."""

import re
import sysconfig

# A try that was followed by another says nothing about how things ended.
_EARLIER_TRY = re.compile(r".*Retrying \(Retry\(total=[1-9].*")
_NO_WHEEL = (
    "has no wheel for {python}, and building it here failed. Install the build tools that it "
    "asks for, or delete .venv and use a 64-bit Python from 3.11 to 3.15."
)
# The first match wins: with no network, pip also says that it found no versions.
_CAUSES = {
    r"No space left on device|not enough space on the disk|Disk quota exceeded": (
        "The disk is full. Make room, and run this again."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The package index's certificate is not trusted. Check this computer's clock; behind a "
        "proxy that inspects HTTPS, set PIP_CERT to the proxy's certificate."
    ),
    r"Retrying \(Retry|Max retries|ReadTimeoutError|IncompleteRead|incomplete-download": (
        "The package index could not be reached. Check your connection, and run this again."
    ),
    r"Permission denied|Access is denied|Read-only file system|used by another process": (
        "A file could not be written. Stop any server that is running from this folder, and "
        "check that the folder is yours to change."
    ),
    r"Failed building wheel for ([\w.-]+)|Failed to build '([\w.-]+)'": ("{package} " + _NO_WHEEL),
    r"metadata-generation-failed|subprocess-exited-with-error": "A package " + _NO_WHEEL,
    r"No matching distribution found for (\S+)": (
        "The package index has no {package} for {python}."
    ),
}


def explain(output: str, python_version: str) -> str:
    output = _EARLIER_TRY.sub("", output)
    python = f"Python {python_version} on {sysconfig.get_platform()}"
    for sign, advice in _CAUSES.items():
        found = re.search(sign, output)
        if found:
            return advice.format(package=found.group(found.lastindex or 0), python=python)
    return "pip's own message, above, says why."
