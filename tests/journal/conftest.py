from tests.support.party import either, local, party, rules  # noqa: F401
