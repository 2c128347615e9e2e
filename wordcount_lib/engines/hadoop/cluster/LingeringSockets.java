import java.io.*;
import java.net.Socket;
import java.nio.channels.*;
import java.util.*;
import org.apache.hadoop.net.StandardSocketFactory;

/**
 * A DataNode sends a copy of a block and closes at once. Linux then forgets whose socket that was,
 * and Guard would refuse it. Java holds on to a closed socket while a selector has it, so each of a
 * DataNode's is given to one, for ten to twenty seconds.
 */
public class LingeringSockets extends StandardSocketFactory {
    static final Deque<Selector> holders = new ArrayDeque<>();

    static {
        renew();
        new Timer(true).schedule(new TimerTask() { public void run() { renew(); } }, 10_000, 10_000);
    }

    static synchronized void renew() {
        try {
            holders.addLast(Selector.open());
            if (holders.size() > 2) holders.removeFirst().close();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public Socket createSocket() throws IOException {
        SocketChannel channel = SocketChannel.open();
        synchronized (LingeringSockets.class) {
            channel.configureBlocking(false).register(holders.getLast(), 0);
        }
        return channel.socket();
    }
}
