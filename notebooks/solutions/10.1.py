# One more step in the stream, before the words are grouped.
source = r"""
import java.nio.file.*;
import java.util.*;
import static java.util.stream.Collectors.*;

public class AnyCase {
    public static void main(String[] args) throws Exception {
        Files.lines(Path.of(args[0]))
            .flatMap(line -> Arrays.stream(line.split("\\s+")))
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase())
            .collect(groupingBy(word -> word, counting()))
            .forEach((word, n) -> System.out.println(word + "\t" + n));
    }
}
"""
