"""What several features show: control ids, buttons, boards and the names of matches."""
