import java.io.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Hands one Hadoop task's records to a Python process and emits the pairs that come back.
 * python_task.py is the other end, and wire.py says what the bytes mean. Janino compiles this file,
 * so that no JDK is needed; it knows no generics, hence the casts.
 */
public class PythonTask {
    static final int KEY = 0, VALUE = 1, INTEGERS = 2;

    final File pairs;
    final Process python;
    final DataOutputStream records;

    PythonTask(TaskInputOutputContext context, String role, String file) throws IOException {
        pairs = File.createTempFile("pairs", null).getAbsoluteFile();
        String task = String.valueOf(context.getTaskAttemptID().getTaskID().getId());
        ProcessBuilder command = new ProcessBuilder(new String[] {
                context.getConfiguration().getRaw("python.executable"),
                "-P", "-m", "wordcount_lib.engines.hadoop.python_task",
                context.getConfiguration().getRaw("python.folder"),
                pairs.getPath(), role, task, file})
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("PYTHONHASHSEED", "0");  // so that every task's hash() agrees
        python = command.start();
        records = new DataOutputStream(new BufferedOutputStream(python.getOutputStream(), 65536));
    }

    void send(byte[] data, int length, long number) throws IOException {
        records.writeInt(length);
        records.writeLong(number);
        records.write(data, 0, length);
    }

    void sendIntegers(DataOutputBuffer run) throws IOException {
        if (run.getLength() > 0) send(run.getData(), run.getLength(), INTEGERS);
        run.reset();
    }

    void finish(TaskInputOutputContext context) throws IOException, InterruptedException {
        records.close();
        int status = python.waitFor();
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(pairs)));
        try {
            if (status != 0) throw new EOFException();
            for (int length = in.readInt(); length >= 0; length = in.readInt()) {
                int valueLength = in.readInt();
                Bytes key = new Bytes(), value = new Bytes();
                key.reducer = in.readInt();
                key.read(in, length);
                if (valueLength >= 0) {
                    value.read(in, valueLength);
                    context.write(key, value);
                } else {
                    Text line = new Text();
                    line.set(key.data, 0, Math.max(length - 1, 0));  // Hadoop ends the line itself
                    context.write(length == 0 ? null : line, null);
                }
            }
        } catch (EOFException early) {
            throw new IOException("The Python process ended before its task did, with status " + status + ".");
        } finally {
            in.close();
            pairs.delete();
        }
    }

    public static class Map extends Mapper {
        public void run(Mapper.Context base) throws IOException, InterruptedException {
            MapContext context = (MapContext) base;
            String file = ((FileSplit) context.getInputSplit()).getPath().getName();
            PythonTask task = new PythonTask(context, "mapper", file);
            while (context.nextKeyValue()) {
                Text line = (Text) context.getCurrentValue();
                task.send(line.getBytes(), line.getLength(), ((LongWritable) context.getCurrentKey()).get());
            }
            task.finish(context);
        }
    }

    public static class Reduce extends Reducer {
        String role() { return "reducer"; }

        public void run(Reducer.Context base) throws IOException, InterruptedException {
            ReduceContext context = (ReduceContext) base;
            PythonTask task = new PythonTask(context, role(), "0");
            DataOutputBuffer integers = new DataOutputBuffer();
            while (context.nextKey()) {
                byte[] key = ((Bytes) context.getCurrentKey()).data;
                task.send(key, key.length, KEY);
                for (Object each : context.getValues()) {
                    byte[] value = ((Bytes) each).data;
                    if (value.length == 4) {
                        integers.write(value);
                    } else {
                        task.sendIntegers(integers);
                        task.send(value, value.length, VALUE);
                    }
                }
                task.sendIntegers(integers);
            }
            task.finish(context);
        }
    }

    public static class Combine extends Reduce {
        String role() { return "combiner"; }
    }

    public static class Partition extends Partitioner {
        public int getPartition(Object key, Object value, int reducers) { return ((Bytes) key).reducer; }
    }

    /** A key or a value. It writes no length, since Hadoop keeps that itself. */
    public static class Bytes implements Writable {
        byte[] data;
        int reducer;

        void read(DataInput in, int length) throws IOException { in.readFully(data = new byte[length]); }
        public void readFields(DataInput in) throws IOException { read(in, ((InputStream) in).available()); }
        public void write(DataOutput out) throws IOException { out.write(data); }
    }

    /** Compares two keys by the Text that each starts with. */
    public static class Order implements RawComparator {
        public int compare(byte[] a, int i, int m, byte[] b, int j, int n) {
            return WritableComparator.compareBytes(a, start(a, i), length(a, i), b, start(b, j), length(b, j));
        }
        public int compare(Object a, Object b) { return compare(((Bytes) a).data, 0, 0, ((Bytes) b).data, 0, 0); }

        static int start(byte[] text, int at) { return at + WritableUtils.decodeVIntSize(text[at]); }
        static int length(byte[] text, int at) {
            try {
                return WritableComparator.readVInt(text, at);
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }

    /** Compares them by their second Text. */
    public static class Grouping extends Order {
        public int compare(byte[] a, int i, int m, byte[] b, int j, int n) {
            return super.compare(a, start(a, i) + length(a, i), m, b, start(b, j) + length(b, j), n);
        }
    }
}
