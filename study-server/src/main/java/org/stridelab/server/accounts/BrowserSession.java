package org.stridelab.server.accounts;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.session.Session;

/** One request's copy of what the server keeps for a browser. It knows what the request has changed. */
final class BrowserSession implements Session {
    private static final Duration LOGIN_LASTS = Duration.ofHours(12);
    /** Anybody can open the login form, so those rows do not stay long. */
    private static final Duration FORM_LASTS = Duration.ofHours(1);

    private final Map<String, Object> attributes;
    private final Set<String> changed = new HashSet<>();
    private String id;
    private @Nullable String storedId;
    private Instant storedExpiry = Instant.EPOCH;
    private final Instant now;

    BrowserSession(String id, Map<String, Object> attributes, Instant now) {
        this.id = id;
        this.attributes = attributes;
        this.now = now;
    }

    static String newId() {
        return Passwords.generate(40);
    }

    /** The id under which it is in the database; null for a new one. */
    @Nullable
    String storedId() {
        return storedId;
    }

    Instant storedExpiry() {
        return storedExpiry;
    }

    Instant expiry() {
        return now.plus(getMaxInactiveInterval());
    }

    boolean hasChanged() {
        return !changed.isEmpty() || !id.equals(storedId);
    }

    /** Leaves alone what the browser's other requests have stored meanwhile. */
    Map<String, Object> changesOn(Map<String, Object> stored) {
        for (String name : changed) {
            stored.compute(name, (unused, before) -> attributes.get(name));
        }
        return stored;
    }

    BrowserSession stored(Instant expiry) {
        storedId = id;
        storedExpiry = expiry;
        changed.clear();
        return this;
    }

    @Override
    public String getId() {
        return id;
    }

    @Override
    public String changeSessionId() {
        id = newId();
        return id;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T getAttribute(String name) {
        return (T) attributes.get(name);
    }

    @Override
    public Set<String> getAttributeNames() {
        return Set.copyOf(attributes.keySet());
    }

    @Override
    public void setAttribute(String name, @Nullable Object value) {
        if (value == null) {
            removeAttribute(name);
        } else {
            attributes.put(name, value);
            changed.add(name);
        }
    }

    @Override
    public void removeAttribute(String name) {
        if (attributes.remove(name) != null) {
            changed.add(name);
        }
    }

    /** Nothing asks for it, so it is not stored. */
    @Override
    public Instant getCreationTime() {
        return now;
    }

    @Override
    public Instant getLastAccessedTime() {
        return now;
    }

    /** Spring gives this computer's time of day, by which no age is judged. */
    @Override
    public void setLastAccessedTime(Instant time) {}

    @Override
    public Duration getMaxInactiveInterval() {
        return attributes.containsKey(HttpSessionSecurityContextRepository.SPRING_SECURITY_CONTEXT_KEY)
                ? LOGIN_LASTS
                : FORM_LASTS;
    }

    @Override
    public void setMaxInactiveInterval(Duration interval) {
        throw new UnsupportedOperationException("how long it lasts follows from whether it holds a login");
    }

    /** One that has expired is not found. */
    @Override
    public boolean isExpired() {
        return false;
    }
}
