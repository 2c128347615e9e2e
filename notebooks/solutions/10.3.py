# context.write is Java's yield. Hadoop wants Text and IntWritable, not String and int.
source = r"""
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Mapper;

public class LetterMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    protected void map(LongWritable offset, Text line, Context context)
            throws IOException, InterruptedException {
        var words = new StringTokenizer(line.toString());
        while (words.hasMoreTokens()) {
            context.write(new Text(words.nextToken().substring(0, 1)), new IntWritable(1));
        }
    }
}
"""
