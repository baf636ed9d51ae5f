package org.stridelab.runtime.locomotion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.physics.FlatGround;

class LocomotionMediatorTest {
    private static final class Provider implements LocomotionProvider {
        private final int priority;
        private final List<String> told = new ArrayList<>();
        private boolean ready;

        Provider(int priority) {
            this.priority = priority;
        }

        @Override
        public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {}

        @Override
        public void rearm() {}

        @Override
        public void halt() {}

        @Override
        public int priority() {
            return priority;
        }

        @Override
        public boolean canStartMoving() {
            return ready;
        }

        @Override
        public void onStart() {
            told.add("start");
        }

        @Override
        public void onEnd() {
            told.add("end");
        }
    }

    private final Provider early = new Provider(0);
    private final Provider late = new Provider(10);
    private final BodyTransformer transformer = new BodyTransformer();
    private final LocomotionMediator mediator = new LocomotionMediator(List.of(early, late), transformer);

    @Test
    void aProviderGoesThroughItsFourStatesAndQueuesOnlyWhileMoving() {
        assertThat(mediator.tryEnd(early)).isFalse();
        assertThat(mediator.tryPrepare(early)).isTrue();
        mediator.advance();
        assertThat(mediator.state(early)).isEqualTo(LocomotionMediator.State.PREPARING);
        assertThat(mediator.tryQueue(early, body -> {})).isFalse();
        early.ready = true;
        mediator.advance();
        assertThat(mediator.tryQueue(early, body -> {})).isTrue();
        assertThat(mediator.tryPrepare(early)).isFalse();
        assertThat(mediator.tryEnd(early)).isTrue();
        assertThat(mediator.state(early)).isEqualTo(LocomotionMediator.State.ENDED);
        mediator.advance();
        assertThat(mediator.state(early)).isEqualTo(LocomotionMediator.State.IDLE);
        assertThat(early.told).containsExactly("start", "end");
    }

    @Test
    void theQueueIsAppliedOnceByPriorityThenArrival() {
        List<String> applied = new ArrayList<>();
        mediator.tryStart(early);
        mediator.tryStart(late);
        mediator.tryQueue(late, body -> applied.add("late"));
        mediator.tryQueue(early, body -> applied.add("first"));
        mediator.tryQueue(early, body -> applied.add("second"));
        MovableBody body = new MovableBody(new FlatGround());
        transformer.applyTo(body);
        transformer.applyTo(body);
        assertThat(applied).containsExactly("first", "second", "late");
    }

    /** Each row is a state, and each letter the state after: prepare, start, end, a tick unready, a tick ready. A dash is a refusal. */
    @Test
    void anySequenceOfRequestsFollowsTheTableAndLeavesOtherProvidersAlone() {
        Map<Character, String> table = Map.of('I', "PM-II", 'P', "-MEPM", 'M', "--EMM", 'E', "PM-II");
        Random chance = new Random(3);
        mediator.tryStart(late);
        char state = 'I';
        List<String> expected = new ArrayList<>();
        for (int step = 0; step < 5000; step++) {
            int request = chance.nextInt(5);
            char next = table.get(state).charAt(request);
            early.ready = request == 4;
            if (request < 3) {
                assertThat(
                                request == 0
                                        ? mediator.tryPrepare(early)
                                        : request == 1 ? mediator.tryStart(early) : mediator.tryEnd(early))
                        .isEqualTo(next != '-');
            } else {
                mediator.advance();
            }
            if (next != state && (next == 'M' || next == 'E')) {
                expected.add(next == 'M' ? "start" : "end");
            }
            state = next == '-' ? state : next;
            assertThat(mediator.state(early).name()).startsWith(String.valueOf(state));
            assertThat(mediator.tryQueue(early, body -> {})).isEqualTo(state == 'M');
        }
        assertThat(early.told).isEqualTo(expected);
        assertThat(mediator.state(late)).isEqualTo(LocomotionMediator.State.MOVING);
    }
}
