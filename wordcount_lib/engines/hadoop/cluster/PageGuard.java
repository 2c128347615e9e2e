import io.netty.channel.*;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.Map;
import javax.servlet.*;
import javax.servlet.http.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.http.*;

/**
 * The student's own browser gets past Guard, and so would any site that is open in it. So the
 * cluster's web servers only ever show things, and only under this computer's own name.
 */
public class PageGuard extends FilterInitializer {
    static boolean allows(String method, String host) {
        return method.matches("GET|HEAD") && host != null && host.matches("(localhost|127\\.0\\.0\\.1)(:\\d+)?");
    }

    public void initFilter(FilterContainer server, Configuration settings) {
        server.addGlobalFilter("guard", Pages.class.getName(), Map.of());
    }

    public static class Pages implements Filter {
        public void doFilter(ServletRequest request, ServletResponse reply, FilterChain rest)
                throws IOException, ServletException {
            HttpServletRequest http = (HttpServletRequest) request;
            if (allows(http.getMethod(), http.getHeader("Host"))) rest.doFilter(request, reply);
            else ((HttpServletResponse) reply).sendError(403, "These pages are for reading, at localhost.");
        }

        public void init(FilterConfig settings) {}
        public void destroy() {}
    }

    /** A DataNode serves files from another kind of server, which would let any site read them. */
    @ChannelHandler.Sharable
    public static class Files extends ChannelInboundHandlerAdapter {
        final String namenode;

        public static Configuration initializeState(Configuration settings) { return settings; }
        public Files(Configuration settings) { namenode = "http://" + settings.get("dfs.namenode.http-address"); }

        public void channelRead(ChannelHandlerContext next, Object message) {
            if (message instanceof HttpRequest http) {
                String site = http.headers().get("Origin", namenode).replace("127.0.0.1", "localhost");
                if (!site.equals(namenode) || !allows(http.method().name(), http.headers().get("Host"))) next.close();
            }
            if (next.channel().isOpen()) next.fireChannelRead(message);
            else ReferenceCountUtil.release(message);
        }
    }
}
