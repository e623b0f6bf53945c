VERSION = "1.3.4"


def as_numbers(release: str) -> list[int]:
    """By which two releases are put in order."""
    return [int(part[:9]) for part in release.split(".") if part.isdecimal()]
