package org.stridelab.server.forms;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.session.web.http.SessionRepositoryFilter;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.ContentCachingResponseWrapper;
import org.stridelab.server.accounts.UnsentForms;
import org.stridelab.server.time.Ages;

/**
 * Lets a form through the first time, and gives the same form from the same page the first one's answer. A refusal is not
 * kept, since it changed nothing and its reason may pass. The filter comes before the login is read, so that a form
 * which ends or renews the login can be repeated too.
 */
@Component
@Order(SessionRepositoryFilter.DEFAULT_ORDER - 1)
final class OnceOnlyFilter extends OncePerRequestFilter {
    private static final Logger LOG = LoggerFactory.getLogger(OnceOnlyFilter.class);
    private static final Duration PATIENCE = Duration.ofSeconds(45);
    private static final Duration ASKS_EVERY = Duration.ofMillis(50);

    private final Submissions submissions;
    private final RepeatedFlash flash;
    private final UnsentForms unsent;
    private final Ages ages;

    OnceOnlyFilter(Submissions submissions, RepeatedFlash flash, UnsentForms unsent, Ages ages) {
        this.submissions = submissions;
        this.flash = flash;
        this.unsent = unsent;
        this.ages = ages;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Submission submission = Submission.of(request).orElse(null);
        if (submission == null) {
            chain.doFilter(request, response);
            return;
        }
        while (true) {
            Submissions.Earlier earlier = submissions.find(submission).orElse(null);
            Outcome outcome = earlier == null ? null : earlier.outcome();
            if (earlier == null) {
                if (submissions.begin(submission)) {
                    act(submission, request, new ContentCachingResponseWrapper(response), chain);
                    return;
                }
            } else if (outcome != null && outcome.isFor(request)) {
                flash.repeat(outcome);
                outcome.writeTo(response);
                return;
            } else if (outcome != null) {
                // Another login has it, for which its CSRF token is no good.
                chain.doFilter(request, response);
                return;
            } else if (ages.isWithin(PATIENCE, earlier.sentAt())) {
                LockSupport.parkNanos(ASKS_EVERY.toNanos());
            } else {
                unsent.askWhetherToRepeat(request, response);
                return;
            }
        }
    }

    private void act(
            Submission submission,
            HttpServletRequest request,
            ContentCachingResponseWrapper response,
            FilterChain chain)
            throws ServletException, IOException {
        boolean taken = false;
        try {
            chain.doFilter(request, response);
            taken = response.getStatus() < HttpServletResponse.SC_BAD_REQUEST;
        } finally {
            try {
                if (taken) {
                    submissions.finish(submission, Outcome.of(request, response));
                } else {
                    submissions.forget(submission);
                }
            } catch (DataAccessException | TransactionException e) {
                // The answer is still true. A repeat finds none, and asks.
                LOG.warn("The outcome of a form is not stored: {}", e.toString());
            }
        }
        response.copyBodyToResponse();
    }
}
