"""Bytes to text, archives, tables, XML, SQLite and the files of a pack. It knows no language."""
