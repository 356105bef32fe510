"""Helpers of the SConstruct."""

VERSION = "0.1.0"
