"""GitOps for the skills and workers of Hermes agent hosts."""

__version__ = "0.1.0"
