package org.stridelab.server.studies;

import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.server.web.Refusal;

/** Tells beforehand whether a study's factors, levels, orders and sessions are fixed. */
@Component
public record DesignLock(ApplicationEventPublisher events, PlatformTransactionManager transactions) {
    /** Asks those who would refuse a real change, so that the rule stays in one place, and undoes whatever they do. */
    public boolean holds(String study) {
        TransactionTemplate rehearsal = new TransactionTemplate(transactions);
        rehearsal.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        try {
            rehearsal.executeWithoutResult(status -> {
                status.setRollbackOnly();
                events.publishEvent(new Redesign(study));
            });
            return false;
        } catch (Refusal e) {
            return true;
        }
    }
}
