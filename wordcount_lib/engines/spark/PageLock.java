import jakarta.servlet.*;
import jakarta.servlet.http.*;
import java.io.IOException;
import java.security.MessageDigest;

/** Spark's web page opens only for a browser that has followed the link with the key in it. */
public class PageLock implements Filter {
    String key;

    public void init(FilterConfig settings) { key = settings.getInitParameter("key"); }
    public void destroy() {}

    boolean fits(String given) { return given != null && MessageDigest.isEqual(given.getBytes(), key.getBytes()); }

    public void doFilter(ServletRequest request, ServletResponse response, FilterChain rest)
            throws IOException, ServletException {
        HttpServletResponse reply = (HttpServletResponse) response;
        String name = "spark-" + request.getLocalPort();
        boolean open = fits(request.getParameter("key"));
        if (open) reply.addHeader("Set-Cookie", name + "=" + key + "; Path=/; HttpOnly; SameSite=Lax");
        Cookie[] cookies = ((HttpServletRequest) request).getCookies();
        for (int i = 0; cookies != null && i < cookies.length; i++) {
            open |= cookies[i].getName().equals(name) && fits(cookies[i].getValue());
        }
        if (open) rest.doFilter(request, response);
        else reply.sendError(403, "Open this page from the link that spark_page(spark) gives.");
    }
}
