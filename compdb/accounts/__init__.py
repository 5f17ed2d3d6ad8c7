"""The people and programs that may use a team's server, and what each may do."""
