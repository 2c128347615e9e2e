import java.io.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Hands one Hadoop task's records to a Python process and emits the pairs that come back.
 * python_task.py is the other end, and describes the format. Janino compiles this file, so that
 * no JDK is needed; it knows no generics, hence the casts.
 */
public class PythonTask {
    static final ThreadLocal PARTITION = new ThreadLocal();

    final File pairs;
    final Process python;
    final DataOutputStream records;

    PythonTask(TaskInputOutputContext context, String role, String file) throws IOException {
        pairs = File.createTempFile("pairs", null);
        String task = String.valueOf(context.getTaskAttemptID().getTaskID().getId());
        python = new ProcessBuilder(new String[] {
                context.getConfiguration().getRaw("python.executable"),
                "-P", "-m", "wordcount_lib.engines.hadoop.python_task",
                context.getConfiguration().getRaw("python.folder"),
                pairs.getPath(), role, task, file})
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
        records = new DataOutputStream(python.getOutputStream());
    }

    void send(Text text, long number) throws IOException {
        records.writeInt(text.getLength());
        records.writeLong(number);
        records.write(text.getBytes(), 0, text.getLength());
    }

    void finish(TaskInputOutputContext context) throws IOException, InterruptedException {
        records.close();
        if (python.waitFor() != 0) throw new IOException("The Python process failed.");
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(pairs)));
        for (long left = pairs.length(); left > 0; ) {
            byte[] key = new byte[in.readInt()];
            IntWritable value = new IntWritable(in.readInt());
            PARTITION.set(Integer.valueOf(in.readInt()));
            in.readFully(key);
            context.write(new Text(key), value);
            left -= 12 + key.length;
        }
        in.close();
        pairs.delete();
    }

    public static class Map extends Mapper {
        public void run(Mapper.Context base) throws IOException, InterruptedException {
            MapContext context = (MapContext) base;
            String file = ((FileSplit) context.getInputSplit()).getPath().getName();
            PythonTask task = new PythonTask(context, "mapper", file);
            while (context.nextKeyValue()) {
                task.send((Text) context.getCurrentValue(), ((LongWritable) context.getCurrentKey()).get());
            }
            task.finish(context);
        }
    }

    public static class Reduce extends Reducer {
        String role() { return "reducer"; }

        public void run(Reducer.Context base) throws IOException, InterruptedException {
            ReduceContext context = (ReduceContext) base;
            PythonTask task = new PythonTask(context, role(), "0");
            while (context.nextKey()) {
                for (Object value : context.getValues()) {
                    task.send((Text) context.getCurrentKey(), ((IntWritable) value).get());
                }
            }
            task.finish(context);
        }
    }

    public static class Combine extends Reduce {
        String role() { return "combiner"; }
    }

    /** Uses the reducer that the Python partitioner chose for the pair being written. */
    public static class Partition extends Partitioner {
        public int getPartition(Object key, Object value, int reducers) {
            return ((Integer) PARTITION.get()).intValue();
        }
    }
}
