# Spark carries an accumulator's additions back to the driver. foreach is an action.
def blank_lines(lines):
    found = lines.context.accumulator(0)

    def look(line):
        if not line:
            found.add(1)

    lines.foreach(look)
    return found.value
