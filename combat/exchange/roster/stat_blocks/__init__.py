"""Characters as text: a name, and then Attributes, Skills, Gifts and Faults."""
