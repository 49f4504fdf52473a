"""Files in any language: bytes to text, archives, tables, XML, SQLite and the files of a pack."""
