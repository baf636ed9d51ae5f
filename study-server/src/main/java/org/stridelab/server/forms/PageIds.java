package org.stridelab.server.forms;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.server.web.Forms;
import org.stridelab.server.web.PrivateLinks;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.dialect.AbstractDialect;
import org.thymeleaf.dialect.IPostProcessorDialect;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.model.AttributeValueQuotes;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.postprocessor.IPostProcessor;
import org.thymeleaf.postprocessor.PostProcessor;
import org.thymeleaf.templatemode.TemplateMode;

/** Gives each page that is rendered a random id, as a hidden field of every form that it can post. */
@Component
class PageIds extends AbstractDialect implements IPostProcessorDialect {
    PageIds() {
        super("page ids");
    }

    @Override
    public int getDialectPostProcessorPrecedence() {
        return 0;
    }

    @Override
    public Set<IPostProcessor> getPostProcessors() {
        return Set.of(new PostProcessor(TemplateMode.HTML, FieldWriter.class, 0));
    }

    /** Thymeleaf makes one for each page. */
    public static final class FieldWriter extends AbstractTemplateHandler {
        private final String page = PrivateLinks.newToken();
        private @Nullable IModelFactory tags;

        @Override
        public void setContext(ITemplateContext context) {
            super.setContext(context);
            tags = context.getModelFactory();
        }

        @Override
        public void handleOpenElement(IOpenElementTag tag) {
            super.handleOpenElement(tag);
            if (tags != null
                    && tag.getElementCompleteName().equals("form")
                    && "post".equalsIgnoreCase(tag.getAttributeValue("method"))) {
                Map<String, String> field = new LinkedHashMap<>();
                field.put("type", "hidden");
                field.put("name", Forms.PAGE_ID);
                field.put("value", page);
                super.handleStandaloneElement(
                        tags.createStandaloneElementTag("input", field, AttributeValueQuotes.DOUBLE, false, false));
            }
        }
    }
}
