package org.stridelab.server.audit;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.FlashMap;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.support.RequestContextUtils;
import org.stridelab.server.accounts.Route;
import org.stridelab.server.accounts.Subjects;
import org.stridelab.server.accounts.Viewer;

/** Logs each request that changed something or took a file away, so that no route has to think of it. */
@Component
@Order(1)
class RequestRecorder implements WebMvcConfigurer, HandlerInterceptor {
    private static final Logger LOG = LoggerFactory.getLogger(RequestRecorder.class);
    private static final Pattern REFUSAL = Pattern.compile("refusal|\\w+Refusal|problems|errors");

    private final AuditLog log;
    private final Subjects subjects;

    RequestRecorder(AuditLog log, Subjects subjects) {
        this.log = log;
        this.subjects = subjects;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        if (!(handler instanceof HandlerMethod)
                || request.getDispatcherType() != DispatcherType.REQUEST
                || request.getMethod().matches("HEAD|OPTIONS")
                || wasRefused(request, response)) {
            return;
        }
        Route route = Route.of(request);
        boolean reads = route.method().equals("GET");
        boolean download = response.containsHeader(HttpHeaders.CONTENT_DISPOSITION) || (reads && Phrases.has(route));
        if (Phrases.isUnlogged(route, Subjects.notedIn(request).isPresent()) || (reads && !download)) {
            return;
        }
        try {
            actor(route, request)
                    .ifPresent(by -> add(download ? Entry.Kind.DOWNLOAD : Entry.Kind.CHANGE, by, route, request));
        } catch (RuntimeException e) {
            // The change is made and answered, so all that is left is to say that the log lacks it.
            LOG.error(
                    "The audit log lacks {} by {}",
                    route.name(),
                    Viewer.of(request).name(),
                    e);
        }
    }

    private void add(Entry.Kind kind, Entry.Actor by, Route route, HttpServletRequest request) {
        Fields fields = new Fields(request);
        Optional<Subjects.Subject> subject = Subjects.notedIn(request).or(() -> subjects.of(route));
        String study = subject.map(Subjects.Subject::study)
                .or(() -> route.isUnder("/api/v1/stations/*/sessions") ? fields.get("study") : Optional.empty())
                .orElse("");
        // Outside a study, a field of these names is something else, such as a station's pairing code.
        String participant = study.isEmpty()
                ? ""
                : subject.map(Subjects.Subject::participant)
                        .filter(code -> !code.isEmpty())
                        .or(() -> kind == Entry.Kind.DOWNLOAD ? Optional.empty() : fields.get("code"))
                        .or(() -> fields.get("participant"))
                        .orElse("");
        log.add(kind, by, Phrases.of(route, fields), study, participant);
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
