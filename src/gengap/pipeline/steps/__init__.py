"""What each rule does. Every step runs in its own process, in the folder from which the run was started."""
