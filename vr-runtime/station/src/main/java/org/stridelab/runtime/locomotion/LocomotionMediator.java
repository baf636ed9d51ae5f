package org.stridelab.runtime.locomotion;

import java.util.Arrays;
import java.util.List;
import org.joml.Vector3dc;

/** Owns each provider's state. Several providers may move at once. */
final class LocomotionMediator {
    enum State {
        IDLE,
        PREPARING,
        MOVING,
        ENDED
    }

    private final List<LocomotionProvider> providers;
    private final State[] states;
    private final BodyTransformer transformer;

    LocomotionMediator(List<LocomotionProvider> providers, BodyTransformer transformer) {
        this.providers = List.copyOf(providers);
        this.transformer = transformer;
        states = new State[providers.size()];
        Arrays.fill(states, State.IDLE);
    }

    State state(LocomotionProvider provider) {
        return states[providers.indexOf(provider)];
    }

    /** Called at the start of each tick. */
    void advance() {
        for (int i = 0; i < states.length; i++) {
            if (states[i] == State.ENDED) {
                states[i] = State.IDLE;
            } else if (states[i] == State.PREPARING && providers.get(i).canStartMoving()) {
                tryStart(providers.get(i));
            }
        }
    }

    boolean tryPrepare(LocomotionProvider provider) {
        if (isActive(provider)) {
            return false;
        }
        states[providers.indexOf(provider)] = State.PREPARING;
        return true;
    }

    boolean tryStart(LocomotionProvider provider) {
        if (state(provider) == State.MOVING) {
            return false;
        }
        states[providers.indexOf(provider)] = State.MOVING;
        provider.onStart();
        return true;
    }

    boolean tryEnd(LocomotionProvider provider) {
        if (!isActive(provider)) {
            return false;
        }
        states[providers.indexOf(provider)] = State.ENDED;
        provider.onEnd();
        return true;
    }

    boolean tryQueue(LocomotionProvider provider, BodyTransformation transformation) {
        if (state(provider) != State.MOVING) {
            return false;
        }
        transformer.queue(provider.priority(), transformation);
        return true;
    }

    /** Has a provider move at a velocity in this tick, or end if that is zero. */
    void glide(LocomotionProvider provider, Vector3dc velocity) {
        if (velocity.lengthSquared() > 0) {
            tryStart(provider);
            tryQueue(provider, BodyTransformation.OriginMovement.ofOneTick(velocity));
        } else {
            tryEnd(provider);
        }
    }

    /** Whether it is preparing or moving. */
    boolean isActive(LocomotionProvider provider) {
        return state(provider) == State.PREPARING || state(provider) == State.MOVING;
    }
}
