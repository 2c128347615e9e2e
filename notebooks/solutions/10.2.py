# put replaces the old value, so read that value first and add 1 to it.
source = r"""
import java.nio.file.*;
import java.util.*;

public class Tally {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> counts = new HashMap<>();
        var words = new StringTokenizer(Files.readString(Path.of(args[0])));
        while (words.hasMoreTokens()) {
            String word = words.nextToken();
            counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        counts.forEach((word, n) -> System.out.println(word + "\t" + n));
    }
}
"""
