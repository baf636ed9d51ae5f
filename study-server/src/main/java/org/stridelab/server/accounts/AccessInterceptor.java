package org.stridelab.server.accounts;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.stridelab.server.web.Refusal;

/** Holds every request to the {@link AccessPolicy} before its route runs, and hands routes their {@link Viewer}. */
@Component
@Order(0)
record AccessInterceptor(RouteTargets targets)
        implements WebMvcConfigurer, HandlerInterceptor, HandlerMethodArgumentResolver {
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Viewer.class;
    }

    @Override
    public Viewer resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return Viewer.of(Objects.requireNonNull(request.getNativeRequest(HttpServletRequest.class)));
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        Viewer viewer = Viewer.of(request);
        // Templates see a request's attributes, so this is also their variable.
        viewer.attachTo(request);
        if (handler instanceof HandlerMethod && request.getDispatcherType() != DispatcherType.ERROR) {
            check(Route.of(request), viewer);
        }
        return true;
    }

    private void check(Route route, Viewer viewer) {
        AccessPolicy.Need need = AccessPolicy.of(route);
        if (need == AccessPolicy.Need.NOTHING || viewer.isAdministrator()) {
            return;
        }
        if (viewer.name().isEmpty()) {
            if (viewer.station().isEmpty() || !AccessPolicy.admitsStations(route)) {
                throw Refusal.forbidden("A station's token reaches only that station's own sessions.");
            }
            return;
        }
        switch (need) {
            case NOTHING, ACCOUNT -> {}
            case MEMBER -> requireMember(route, viewer);
            case STUDYS_EXPERIMENTER -> {
                requireMember(route, viewer);
                viewer.requireExperimenter();
            }
            case EXPERIMENTER -> viewer.requireExperimenter();
            case ADMINISTRATOR -> throw Refusal.forbidden("This is for administrators.");
        }
    }

    /** What belongs to another team gets the same answer as what does not exist. */
    private void requireMember(Route route, Viewer viewer) {
        if (RouteTargets.isUnder(route, "/studies/*")) {
            viewer.requireToRead(route.id());
        } else if (targets.of(route)
                .filter(target -> viewer.mayRead(target.study()))
                .isEmpty()) {
            throw Refusal.notFound("There is no "
                    + (RouteTargets.isUnder(route, "/attempts/*") ? "attempt " : "session ") + route.id() + ".");
        }
    }
}
