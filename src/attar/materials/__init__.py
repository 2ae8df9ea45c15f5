"""The materials table, and the resolver that turns a name, CAS number or structure into one.

A name that holds a chemical's whole name among unknown words (`Sweet musk ambrette`) is
unresolved. With notes it becomes a material of its own, held to that chemical's IFRA
standards. One that mentions a plant is held to the plant's. Only an accord, a replacer or a
"type" is free of them.

A form that the table lacks is held to the standards and constituents of the plant's nearest
entry, as if it were as strong. Where a name mentions
several plants, the standards that name any of them apply, but only one plant's constituents are
counted.

Where a public source gives another structure for a CAS number, `data/disagreements.csv` records
why the table keeps its own.
"""
