import java.nio.file.*;
import java.util.*;

public class WordCount {
    public static void main(String[] args) throws Exception {
        Map<String, Long> counts = new HashMap<>();
        try (var reader = Files.newBufferedReader(Path.of(args[0]))) {
            for (String line; (line = reader.readLine()) != null; ) {
                var words = new StringTokenizer(line);
                while (words.hasMoreTokens()) {
                    counts.merge(words.nextToken(), 1L, Long::sum);
                }
            }
        }
        var table = new StringBuilder();
        counts.forEach((word, n) -> table.append(word + "\t" + n + "\n"));
        System.out.print(table);
    }
}
