package org.stridelab.server.web;

import jakarta.servlet.http.HttpServletResponse;

/** What a browser lets a page load and run, and who may frame it. */
public enum ContentPolicy {
    USUAL("frame-ancestors 'none'"),
    /** A form, which a visitor's station shows in a frame. */
    FRAMED("frame-ancestors 'self'"),
    /** TeaVM's loader for WebAssembly makes functions from text. */
    STATION("frame-ancestors 'self'; script-src 'self' 'unsafe-eval'");

    private final String own;

    ContentPolicy(String own) {
        this.own = own;
    }

    public String directives() {
        return "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; " + own;
    }

    public void applyTo(HttpServletResponse response) {
        response.setHeader("Content-Security-Policy", directives());
    }
}
