package org.stridelab.server.audit;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.FlashMap;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.support.RequestContextUtils;
import org.stridelab.server.accounts.Route;
import org.stridelab.server.accounts.RouteTargets;
import org.stridelab.server.accounts.Viewer;

/**
 * Logs each request that changes something or takes a file away, so that no route has to think of it. The entry is part
 * of the first transaction that the route commits: the change and its entry are both stored, or neither is.
 */
@Component
@Order(1)
class RequestRecorder implements WebMvcConfigurer, HandlerInterceptor, TransactionExecutionListener {
    /** A request has it for as long as its route runs and its entry is not written. */
    private static final String DUE = RequestRecorder.class.getName();

    private static final Logger LOG = LoggerFactory.getLogger(RequestRecorder.class);
    private static final Pattern REFUSAL = Pattern.compile("refusal|\\w+Refusal|problems|errors");

    private final AuditLog log;
    private final RouteTargets targets;

    RequestRecorder(AuditLog log, RouteTargets targets) {
        this.log = log;
        this.targets = targets;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod
                && request.getDispatcherType() == DispatcherType.REQUEST
                && !request.getMethod().matches("HEAD|OPTIONS")) {
            request.setAttribute(DUE, true);
        }
        return true;
    }

    @Override
    public void beforeCommit(TransactionExecution transaction) {
        if (!transaction.isReadOnly()
                && RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes running
                && running.getResponse() != null
                && !running.getRequest().getMethod().equals("GET")
                && !wasRefused(running.getRequest(), running.getResponse())) {
            record(Entry.Kind.CHANGE, running.getRequest());
        }
    }

    /** For downloads, and for what changes no table, such as a backup. */
    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        try {
            if (request.getAttribute(DUE) != null && !wasRefused(request, response)) {
                boolean reads = request.getMethod().equals("GET");
                if (response.containsHeader(HttpHeaders.CONTENT_DISPOSITION)
                        || (reads && Phrases.has(Route.of(request)))) {
                    record(Entry.Kind.DOWNLOAD, request);
                } else if (!reads && failure == null) {
                    record(Entry.Kind.CHANGE, request);
                }
            }
        } catch (RuntimeException e) {
            // The request is answered, so all that is left is to say that the log lacks it.
            LOG.error(
                    "The audit log lacks {} by {}",
                    Route.of(request).name(),
                    Viewer.of(request).name(),
                    e);
        } finally {
            request.removeAttribute(DUE);
        }
    }

    private void record(Entry.Kind kind, HttpServletRequest request) {
        if (request.getAttribute(DUE) == null) {
            return;
        }
        Route route = Route.of(request);
        List<RouteTargets.Subject> noted = RouteTargets.notedIn(request);
        Entry.Actor by = actor(route, request).orElse(null);
        if (by == null || Phrases.isUnlogged(route, !noted.isEmpty())) {
            return;
        }
        request.removeAttribute(DUE);

        Fields fields = new Fields(request);
        List<RouteTargets.Subject> about = noted.isEmpty()
                ? List.of(targets.of(route)
                        .orElseGet(() -> new RouteTargets.Subject(
                                route.isUnder("/api/v1/stations/*/sessions")
                                        ? fields.get("study").orElse("")
                                        : "",
                                "")))
                : noted;
        for (RouteTargets.Subject subject : about) {
            log.add(kind, by, Phrases.of(route, fields), subject.study(), participant(kind, subject, fields));
        }
    }

    /** Outside a study, a field of these names is something else, such as a station's pairing code. */
    private static String participant(Entry.Kind kind, RouteTargets.Subject subject, Fields fields) {
        return subject.study().isEmpty() || !subject.participant().isEmpty()
                ? subject.participant()
                : fields.get("code")
                        .filter(code -> kind != Entry.Kind.DOWNLOAD)
                        .or(() -> fields.get("participant"))
                        .orElse("");
    }

    /** Empty for a paired station, which only does what a logged request has told it to. */
    private static Optional<Entry.Actor> actor(Route route, HttpServletRequest request) {
        if (route.isUnder("/p")) {
            return Optional.of(Entry.Actor.GUEST);
        }
        Entry.Via via = route.isUnder("/api") ? Entry.Via.TOKEN : Entry.Via.CONSOLE;
        return Optional.of(Viewer.of(request).name())
                .filter(name -> !name.isEmpty())
                .map(name -> new Entry.Actor(name, via, request.getRemoteAddr()));
    }

    private static boolean wasRefused(HttpServletRequest request, HttpServletResponse response) {
        FlashMap flash = RequestContextUtils.getOutputFlashMap(request);
        return response.getStatus() >= HttpStatus.BAD_REQUEST.value()
                || (flash != null && flash.keySet().stream().anyMatch(REFUSAL.asMatchPredicate()));
    }
}
