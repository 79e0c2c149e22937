"""The `xiaoda` command. Commands import their engines when they run, so help is quick."""
