"""The logic behind the workflow: what is out of date, how it is cut into jobs, and what each rule does."""
