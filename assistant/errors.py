"""Failures that the user can understand and act on."""


class InkshiftError(Exception):
    """The message is one line that names the cause and, where there is one, the remedy."""


class InputError(InkshiftError):
    """The text, a file or an option cannot be used as given."""


class TooLongError(InputError):
    """A text has more tokens than the model has positions."""


class ModelError(InkshiftError):
    """A model or adapter is missing, damaged or does not fit its base."""


class StorageError(InkshiftError):
    """Something could not be written or read back, for example on a full disk."""
