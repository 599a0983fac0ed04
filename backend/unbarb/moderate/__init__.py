"""Reading files of comments, scanning them, and the report that a moderator works from."""
