package org.stridelab.launcher;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.server.ingest.Replayer;

/** Replays a visitor's attempt for the server as {@code verify} does, but with the built-in techniques and tasks alone. */
public final class EngineReplayer implements Replayer {
    @Override
    public Finding replay(StoredAttempt attempt, BooleanSupplier goOn) {
        Verdict verdict = new Verdict(attempt.title());
        try {
            new Recomputation(attempt, verdict, goOn).run(Plugins.builtIn());
        } catch (CancellationException e) {
            verdict.leavesOut("It takes the server too long to replay.");
        } catch (RuntimeException | StackOverflowError e) {
            // What a station has run, runs again.
            verdict.differs("the recording cannot be run: " + e.getMessage());
        }
        return verdict.finding();
    }
}
