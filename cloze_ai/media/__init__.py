"""Sound and pictures for cards: voices, people's recordings, and clips of films."""
