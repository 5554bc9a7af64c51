"""The functions of the formula language, each as a formula of its own. Several in one text run faster."""

from . import _catalogue

globals().update({name: _catalogue.function_of(name, entry) for name, entry in _catalogue.catalogue().items()})
