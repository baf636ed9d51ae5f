package org.stridelab.browser.json;

import java.nio.charset.StandardCharsets;
import org.stridelab.protocols.files.Json;
import org.stridelab.protocols.files.Problems;
import org.stridelab.protocols.messages.MalformedMessageException;

/** Reads and writes what {@code JacksonJson} does. The compiler makes it {@link Json#PLATFORM}. */
public final class BrowserJson implements Json {

    @Override
    public Node parse(String text, Problems problems) {
        Parser parser = new Parser(text);
        try {
            return parser.whole();
        } catch (MalformedMessageException e) {
            problems.add(parser.line(), "", "this is not valid JSON");
            throw problems.toException();
        }
    }

    @Override
    public <T> T read(byte[] utf8, Class<T> type) {
        Node root = new Parser(new String(utf8, StandardCharsets.UTF_8)).whole();
        if (root.value() == null) {
            throw new MalformedMessageException("the message is null");
        }
        return type.cast(Form.of(type).read(root.value(), ""));
    }

    @Override
    public byte[] write(Object value) {
        return new Writer().value(value).toString().getBytes(StandardCharsets.UTF_8);
    }
}
