"""Whether a table needs more data, a simpler model or a richer one."""
