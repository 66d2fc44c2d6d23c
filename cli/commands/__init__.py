"""One module a command, each with `run(env)`, imported only when it is used."""
