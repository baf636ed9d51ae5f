package org.stridelab.server.scheduling;

import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ModelAttribute;

/** Gives this package's templates the lab's time as {@code lab}, since Thymeleaf allows no bean in a link. */
@ControllerAdvice(basePackageClasses = LabTime.class)
record LabTimeInPages(LabTime time) {
    @ModelAttribute("lab")
    LabTime lab() {
        return time;
    }
}
