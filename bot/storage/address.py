"""A PostgreSQL address is checked before a driver can misread its password."""

import re

ADDRESS_ADVICE = (
    "must look like postgresql://user:password@host/name. "
    "Percent-encode the password: # as %23, @ as %40, / as %2F, ? as %3F, [ as %5B and ] as %5D"
)
_HOST = r"(\[[^\]]*\]|[^@/?#:,\[\]]*)(:\d*)?"
_ADDRESS = re.compile(rf"\w+://([^@/?#\[\]]*@)?{_HOST}(,{_HOST})*(/[^@?#]*)?(\?(\w+=[^#]*)?)?")


def check_address(url: str) -> None:
    """Raise ValueError if a driver would take part of the password for something else."""
    if not _ADDRESS.fullmatch(url):
        raise ValueError(ADDRESS_ADVICE)
