package org.stridelab.server.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Bounds the large request bodies that are in memory at once. Small ones are bounded by the number of threads, so
 * heartbeats and live chunks are never turned away. Stations' uploads have room of their own, which no form can take.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 11)
final class BodyBudget extends OncePerRequestFilter {
    static final int SMALL_BYTES = 64 << 10;
    private static final int MAX_UPLOAD_BYTES = 16 << 20;

    /** Less, because a file takes up to thirty times its size once it is parsed. */
    private static final int MAX_FILE_BYTES = 3 << 20;

    /** A person waits for room, but a station asks again by itself and would only hold up a thread. */
    private static final int FILE_WAIT_S = 5;

    private final Semaphore uploads = new Semaphore(MAX_UPLOAD_BYTES);
    private final Semaphore files = new Semaphore(MAX_FILE_BYTES, true);

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        boolean api = request.getRequestURI().startsWith("/api/");
        Claim claim = api && request.getRequestURI().endsWith("/records")
                ? new Claim(uploads, MAX_UPLOAD_BYTES, 0)
                : new Claim(files, MAX_FILE_BYTES, FILE_WAIT_S);
        long declared = request.getContentLengthLong();
        IntConsumer takeRoom = most -> claim.take((int) Math.min(most, declared < 0 ? most : declared));
        // The API claims its room once it knows the caller. A form is parsed to find out who sent it.
        if (!api && (declared > SMALL_BYTES || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null)) {
            try {
                takeRoom.accept(MAX_FILE_BYTES);
            } catch (Refusal busy) {
                busy.answer(request, response);
                return;
            }
        }
        try {
            chain.doFilter(api ? new ApiRequest(request, takeRoom) : request, response);
        } finally {
            claim.room.release(claim.held);
        }
    }

    private static final class Claim {
        private final Semaphore room;
        private final int roomBytes;
        private final int waitS;
        private int held;

        Claim(Semaphore room, int roomBytes, int waitS) {
            this.room = room;
            this.roomBytes = roomBytes;
            this.waitS = waitS;
        }

        /** A body that is larger than the room gets all of it, or it would wait for ever. */
        void take(int wanted) {
            int bytes = Math.min(wanted, roomBytes - held);
            try {
                if (room.tryAcquire(bytes, waitS, TimeUnit.SECONDS)) {
                    held += bytes;
                    return;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            throw Refusal.busy(
                    "The server is reading other large requests, and stored nothing of this one. Send it again.");
        }
    }
}
