"""The Operatives' policy for each mission: the class `Operatives` in the module that is named after it."""
