"""The materials table, and the resolver that turns a name, CAS number or structure into one."""
