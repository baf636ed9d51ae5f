package org.stridelab.browser.json;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Json.Member;
import org.stridelab.protocols.files.Json.Node;

/** Text to nodes. A browser's own parser would round a seed to a double, and refuse a world's comments. */
final class Parser {

    private static final int MAX_DEPTH = 64;

    private final String text;
    private int at;
    private int line = 1;

    Parser(String text) {
        this.text = text;
    }

    int line() {
        return line;
    }

    Node whole() {
        Node root = node(0);
        skipBlanks();
        require(at == text.length());
        return root;
    }

    private Node node(int depth) {
        require(depth <= MAX_DEPTH);
        skipBlanks();
        int firstLine = line;
        Object value = takes('{') ? members(depth) : takes('[') ? items(depth) : takes('"') ? string() : word();
        return new Node(value, firstLine);
    }

    private Member[] members(int depth) {
        List<Member> members = new ArrayList<>();
        while (goesOn('}', members.isEmpty())) {
            require(takes('"'));
            String name = string();
            require(takes(':'));
            members.add(new Member(name, node(depth + 1)));
        }
        return members.toArray(new Member[0]);
    }

    private Node[] items(int depth) {
        List<Node> items = new ArrayList<>();
        while (goesOn(']', items.isEmpty())) {
            items.add(node(depth + 1));
        }
        return items.toArray(new Node[0]);
    }

    private boolean goesOn(char closing, boolean first) {
        boolean mayGoOn = first || takes(',');
        boolean ends = takes(closing);
        require(ends || mayGoOn);
        return !ends;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char each = next(); each != '"'; each = next()) {
            require(each >= ' ');
            string.append(each == '\\' ? escaped() : each);
        }
        return string.toString();
    }

    private char escaped() {
        char letter = next();
        if (letter != 'u') {
            int known = "\"\\/bfnrt".indexOf(letter);
            require(known >= 0);
            return "\"\\/\b\f\n\r\t".charAt(known);
        }
        int code = 0;
        for (int place = 0; place < 4; place++) {
            int digit = Character.digit(next(), 16);
            require(digit >= 0);
            code = 16 * code + digit;
        }
        return (char) code;
    }

    private @Nullable Object word() {
        int start = at;
        while (at < text.length() && text.charAt(at) > ' ' && ",]}/".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        return switch (word) {
            case "null" -> null;
            case "true" -> true;
            case "false" -> false;
            default -> number(word);
        };
    }

    /** Of the narrowest of the types that Jackson gives. */
    private static Number number(String word) {
        require(word.chars().allMatch(each -> "0123456789+-.eE".indexOf(each) >= 0));
        try {
            if (word.contains(".") || word.contains("e") || word.contains("E")) {
                return Double.valueOf(word);
            }
            BigInteger whole = new BigInteger(word);
            if (whole.bitLength() < Integer.SIZE) {
                return whole.intValue();
            }
            return whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : whole;
        } catch (NumberFormatException e) {
            throw Form.malformed("");
        }
    }

    private boolean takes(char expected) {
        skipBlanks();
        boolean found = at < text.length() && text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private void skipBlanks() {
        while (at < text.length()) {
            if (text.charAt(at) <= ' ') {
                next();
            } else if (text.startsWith("//", at)) {
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                require(end >= 0);
                while (at < end + 2) {
                    next();
                }
            } else {
                return;
            }
        }
    }

    private char next() {
        require(at < text.length());
        char each = text.charAt(at++);
        line += each == '\n' ? 1 : 0;
        return each;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw Form.malformed("");
        }
    }
}
