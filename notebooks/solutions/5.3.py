# WHERE chooses rows before they are grouped. HAVING chooses groups afterwards.
query = "SELECT word FROM tokens GROUP BY word HAVING count(*) = 1"
