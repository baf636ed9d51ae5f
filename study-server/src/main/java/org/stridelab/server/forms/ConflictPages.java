package org.stridelab.server.forms;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;
import org.stridelab.server.accounts.UnsentForms;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Forms;

/** Asks whose value is to stay where two people have changed the same one. */
@ControllerAdvice
@Order(0)
class ConflictPages {

    @ExceptionHandler
    ModelAndView ask(Edit.Conflict conflict, HttpServletRequest request) throws IOException, ServletException {
        return new ModelAndView(
                "conflict",
                Map.of(
                        "conflict",
                        conflict,
                        "unsent",
                        UnsentForms.sentIn(request, Set.of(Forms.PAGE_ID, UnsentForms.CSRF, conflict.field()))),
                HttpStatus.CONFLICT);
    }
}
