package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.ui.ModelMap;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.support.RedirectAttributesModelMap;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;

/** What a route of the console gives to the page that it shows, or to the page that it redirects to. */
public final class Reply {
    private final ModelMap page;
    private final RedirectAttributesModelMap next = new RedirectAttributesModelMap();
    private final NativeWebRequest request;

    private Reply(ModelAndViewContainer view, NativeWebRequest request) {
        page = view.getDefaultModel();
        view.setRedirectModel(next);
        this.request = request;
    }

    /** A value for the template. */
    public Reply with(String name, @Nullable Object value) {
        page.addAttribute(name, value);
        return this;
    }

    public ModelMap values() {
        return page;
    }

    public Reply status(HttpStatus status) {
        response().setStatus(status.value());
        return this;
    }

    /** Shows a form again, with what is wrong beside each field. */
    public Reply errors(Map<String, String> byField) {
        return status(HttpStatus.BAD_REQUEST).with("errors", byField);
    }

    /** Shows a form again, with the reasons why it was refused. */
    public Reply refused(RuntimeException why) {
        status(why instanceof Refusal known ? known.status() : HttpStatus.BAD_REQUEST);
        Problem whole = new Problem(0, "", String.valueOf(why.getMessage()));
        return with("problems", why instanceof BadInputException bad ? bad.problems() : List.of(whole));
    }

    /** Says on the page after the redirect what was done. */
    public Reply notice(String text) {
        return flash("notice", text);
    }

    /** A value for the template after the redirect. */
    public Reply flash(String name, @Nullable Object value) {
        next.addFlashAttribute(name, value);
        return this;
    }

    /** A parameter or a path's variable in the redirect's address. */
    public Reply query(String name, Object value) {
        next.addAttribute(name, value);
        return this;
    }

    /** What was changed in the form that was sent. {@code form} tells the forms of one page apart. */
    public Edit edit(String form, Map<String, String> typed) {
        return Edit.of(form, typed, request.getParameter(Edit.PREFIX + form));
    }

    public HttpServletResponse response() {
        return Objects.requireNonNull(request.getNativeResponse(HttpServletResponse.class));
    }

    /** Lets a route take one as an argument. */
    @Component
    static final class Resolver implements WebMvcConfigurer, HandlerMethodArgumentResolver {
        @Override
        public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
            resolvers.add(this);
        }

        @Override
        public boolean supportsParameter(MethodParameter parameter) {
            return parameter.getParameterType() == Reply.class;
        }

        @Override
        public Reply resolveArgument(
                MethodParameter parameter,
                @Nullable ModelAndViewContainer view,
                NativeWebRequest request,
                @Nullable WebDataBinderFactory binders) {
            return new Reply(Objects.requireNonNull(view), request);
        }
    }
}
