package org.stridelab.server.accounts;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;
import org.stridelab.server.web.ContentPolicy;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Forms;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/**
 * Keeps a form that the server could not act on, as hidden fields of the page that says why. They pass through the login
 * form in the same way, so the server stores nothing for somebody whom it does not know.
 */
@ControllerAdvice
@Order(0)
public record UnsentForms(ObjectProvider<ThymeleafViewResolver> views) {
    public record Field(String name, String value) {}

    /** A page cannot fill in a file, so those have to be chosen again. */
    public record UnsentForm(String action, List<Field> fields, List<Field> files) {}

    private static final String ACTION = "_action";
    private static final String FIELD = "_field.";
    private static final String FILE = "_file.";
    private static final String CSRF = "_csrf";
    private static final Pattern OWN_PATH = Pattern.compile("/\\w[!-~]*");

    /** The browser's word on where a form came from, which no page can forge. */
    static boolean isFromOwnPage(HttpServletRequest request) {
        return (request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST))
                .equals(request.getHeader(HttpHeaders.ORIGIN));
    }

    /** Another site's form is not offered for sending, and a password is not written into a page. */
    static boolean mayKeep(HttpServletRequest request) {
        return request.getMethod().equals("POST")
                && isFromOwnPage(request)
                && !StringUtils.hasLength(request.getParameter("password"));
    }

    /** For a form that was sent before, and whose first sending has no answer. */
    public void askWhetherToRepeat(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        // No filter of Spring Security has seen this request.
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        ContentPolicy.USUAL.applyTo(response);
        Map<String, Object> model = new HashMap<>(Map.of("unanswered", true));
        if (mayKeep(request)) {
            model.put("unsent", sentIn(request, Set.of(Forms.PAGE_ID)));
        }
        show("unsent-form", model, HttpStatus.CONFLICT, request, response);
    }

    /** Asks whose value is to stay where two people have changed the same one. */
    @ExceptionHandler
    ModelAndView ask(Edit.Conflict conflict, HttpServletRequest request) throws IOException, ServletException {
        UnsentForm unsent = sentIn(request, Set.of(Forms.PAGE_ID, CSRF, conflict.field()));
        return new ModelAndView("conflict", Map.of("conflict", conflict, "unsent", unsent), HttpStatus.CONFLICT);
    }

    /** For a form from a page whose login has ended. */
    void keep(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        show(
                Viewer.of(request).name().isEmpty() ? "login" : "unsent-form",
                Map.of("unsent", sentIn(request, Set.of(Forms.PAGE_ID, CSRF))),
                HttpStatus.FORBIDDEN,
                request,
                response);
    }

    /** The form that a login form has carried along. */
    static Optional<UnsentForm> carriedBy(HttpServletRequest login) {
        return Optional.ofNullable(login.getParameter(ACTION))
                .filter(action -> OWN_PATH.matcher(action).matches() && isFromOwnPage(login))
                .map(action -> new UnsentForm(action, fields(login, FIELD), fields(login, FILE)));
    }

    void show(
            String page,
            Map<String, ?> model,
            HttpStatus status,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException, ServletException {
        response.setStatus(status.value());
        try {
            Objects.requireNonNull(views.getObject().resolveViewName(page, Locale.ENGLISH))
                    .render(model, request, response);
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    /** The form that the request holds, less some fields. The address's own parameters are among the fields. */
    private static UnsentForm sentIn(HttpServletRequest request, Set<String> outdated)
            throws IOException, ServletException {
        boolean multipart = String.valueOf(request.getContentType()).startsWith(MediaType.MULTIPART_FORM_DATA_VALUE);
        return new UnsentForm(
                request.getRequestURI(),
                fields(request, "").stream()
                        .filter(field -> !outdated.contains(field.name()))
                        .toList(),
                !multipart
                        ? List.of()
                        : request.getParts().stream()
                                .filter(part -> StringUtils.hasLength(part.getSubmittedFileName()))
                                .map(part -> new Field(part.getName(), part.getSubmittedFileName()))
                                .toList());
    }

    private static List<Field> fields(HttpServletRequest request, String prefix) {
        return request.getParameterMap().entrySet().stream()
                .filter(sent -> sent.getKey().startsWith(prefix))
                .flatMap(sent -> Stream.of(sent.getValue())
                        .map(value -> new Field(sent.getKey().substring(prefix.length()), value)))
                .toList();
    }
}
