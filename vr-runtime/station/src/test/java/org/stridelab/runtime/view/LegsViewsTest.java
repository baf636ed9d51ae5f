package org.stridelab.runtime.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.legs.Foot;
import org.stridelab.runtime.legs.OwnLegs;
import org.stridelab.runtime.legs.Rig;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;

class LegsViewsTest {
    private static final float FRAME_S = 1f / 90;
    private static final Course COURSE = CourseFile.builtIn("obstacle");
    private static final Rigs RIGS = Rigs.builtIn();
    private static final Rig BIPED = RIGS.find("biped").orElseThrow();

    private final Scene scene = new Scene();

    /** Somebody on the course's first straight. */
    private static final class Person implements BodyView {
        final Vector3d feet = new Vector3d(0, 0, -10);
        final Matrix4f head = new Matrix4f();
        float eyeM = 1.65f;
        float scale = 1;
        float yaw;

        Matrix4f head() {
            return LimbsView.moveTo(head.identity(), feet)
                    .scale(scale)
                    .translate(0, eyeM, 0)
                    .rotateY(yaw);
        }

        void stay(OwnLegs legs, int frames) {
            for (int frame = 0; frame < frames; frame++) {
                legs.follow(this, -feet.z, head(), scale, FRAME_S);
            }
        }

        @Override
        public Vector3dc groundPoint() {
            return feet;
        }

        @Override
        public double gazeYaw() {
            return yaw;
        }

        @Override
        public MutablePose rig(MutablePose dest) {
            throw new UnsupportedOperationException();
        }

        @Override
        public MutablePose inWorld(InputFrame input, Device device, MutablePose dest) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Vector3dc underHead() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Vector3dc gaze() {
            throw new UnsupportedOperationException();
        }

        @Override
        public double yawOf(Vector3dc tracked) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Quaterniondc orientation() {
            throw new UnsupportedOperationException();
        }

        @Override
        public double scale() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean isGrounded() {
            return feet.y == 0;
        }

        @Override
        public double speedMps() {
            return 0;
        }
    }

    @Test
    void ownLegsFitThePersonAndACrouchBendsThem() {
        for (float scale : new float[] {0.2f, 1, 100}) {
            for (float eyeM : new float[] {1.1f, 2.1f}) {
                Person person = new Person();
                person.scale = scale;
                person.eyeM = eyeM;
                OwnLegs legs = new OwnLegs(BIPED, COURSE, true);
                person.stay(legs, 1);
                Foot leg = legs.walker().limbs().get(0);
                double thighM = leg.hip().distance(leg.knee());
                assertThat(leg.hip().y() / scale / eyeM).isCloseTo(0.54, within(0.02));
                person.eyeM *= 0.7f;
                person.stay(legs, 450);
                assertThat(leg.hip().y() / scale / eyeM).isCloseTo(0.32, within(0.04));
                assertThat(leg.hip().distance(leg.knee()) / thighM).isCloseTo(1, within(0.01));
                assertThat(leg.ankle().y() - leg.ankleHeightM()).isCloseTo(0, within(1e-4 * scale));
            }
        }
    }

    @Test
    void feetIgnoreAGlanceFollowATurnAndArriveWithATeleport() {
        Person person = new Person();
        OwnLegs legs = new OwnLegs(BIPED, COURSE, true);
        person.stay(legs, 1);
        Foot leg = legs.walker().limbs().get(0);
        Vector3d stood = new Vector3d(leg.ankle());
        person.yaw = 0.5f;
        person.stay(legs, 90);
        assertThat(leg.ankle().distance(stood)).isLessThan(1e-6);
        person.yaw = 2;
        person.stay(legs, 270);
        assertThat(leg.footYaw()).isCloseTo(2, within(0.25));
        person.feet.z = -30;
        person.yaw = -1;
        person.stay(legs, 1);
        assertThat(leg.ankle().distance(person.feet)).isLessThan(0.35);
        assertThat(leg.footYaw()).isCloseTo(-1, within(1e-6));
    }

    @Test
    void feetStandWhereTheBodyDoesThoughItsMiddleIsOverAGap() {
        Person person = new Person();
        person.feet.z = -40.4;
        person.yaw = (float) Math.PI;
        OwnLegs legs = new OwnLegs(BIPED, COURSE, true);
        person.stay(legs, 30);
        Foot leg = legs.walker().limbs().get(0);
        assertThat(leg.ankle().y() - leg.ankleHeightM()).isCloseTo(0, within(1e-4));
        person.feet.y = 0.01;
        person.stay(legs, 30);
        assertThat(leg.ankle().y() - leg.ankleHeightM())
                .as("drawn up in the air")
                .isGreaterThan(0.15);
    }

    @Test
    void theOwnBodyStaysBelowTheEyesWhateverThePersonDoes() {
        Random random = new Random(5);
        for (String name : RIGS.names()) {
            OwnLegsView view = new OwnLegsView(RIGS.find(name).orElseThrow(), COURSE, true);
            Person person = new Person();
            Vector3d velocity = new Vector3d();
            int shown = 0;
            for (int frame = 0; frame < 900; frame++) {
                if (frame % 30 == 29) {
                    person.feet.set(0, random.nextInt(4) == 0 ? 1 : 0, -20);
                    person.yaw += random.nextFloat(-2, 2);
                    velocity.set(random.nextDouble(15), 0, 0).rotateY(random.nextDouble(7));
                }
                person.eyeM = 1.05f + 0.7f * (float) Math.cos(frame / 40.0);
                person.feet.fma(FRAME_S, velocity);
                scene.clear();
                view.draw(person, -person.feet.z, person.head(), 1, frame % 50 == 0 ? 0 : FRAME_S, scene);
                assertThat(highestY()).as("%s, frame %d", name, frame).isLessThan(person.head.m31() - 0.09f);
                shown += scene.itemCount() > 0 ? 1 : 0;
            }
            assertThat(shown).as(name).isGreaterThan(450);
        }
    }

    @Test
    void thePacerFadesAwayAsTheEyeComesNear() {
        PacerView view = new PacerView(BIPED, COURSE, true);
        view.draw(20, FRAME_S, new Vector3f(0, 1.6f, -17), scene);
        assertThat(scene.item(1).layer()).isEqualTo(Scene.Layer.SOLID);
        scene.clear();
        view.draw(20, FRAME_S, new Vector3f(0, 1.6f, -18.9f), scene);
        assertThat(scene.item(1).tint() >>> 24).isBetween(30, 220);
        scene.clear();
        view.draw(20, FRAME_S, new Vector3f(0, 1.6f, -19.6f), scene);
        assertThat(scene.itemCount()).as("only the shadow").isOne();
    }

    @Test
    void aFrameMakesNextToNoGarbageAndFewDrawCalls() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        PacerView pacer = new PacerView(RIGS.find("hexapod").orElseThrow(), COURSE, true);
        OwnLegsView own = new OwnLegsView(BIPED, COURSE, true);
        Person person = new Person();
        Vector3f eye = new Vector3f();
        long bytes = 0;
        for (int frame = 0; frame < 400; frame++) {
            bytes = frame == 200 ? threads.getCurrentThreadAllocatedBytes() : bytes;
            person.feet.z -= 5 * FRAME_S;
            scene.clear();
            pacer.draw(-person.feet.z, FRAME_S, eye, scene);
            own.draw(person, -person.feet.z, person.head(), 1, FRAME_S, scene);
        }
        assertThat((threads.getCurrentThreadAllocatedBytes() - bytes) / 200).isLessThan(100);
        int calls = 1;
        for (int index = 1; index < scene.itemCount(); index++) {
            calls += Objects.equals(
                            scene.item(index).shape(), scene.item(index - 1).shape())
                    ? 0
                    : 1;
        }
        assertThat(calls).isEqualTo(11);
    }

    /** NaN if any placement is. */
    private float highestY() {
        float highest = Float.NEGATIVE_INFINITY;
        Vector3f most = new Vector3f();
        for (int index = 0; index < scene.itemCount(); index++) {
            Shape shape = Objects.requireNonNull(scene.item(index).shape());
            scene.item(index).place().transformAab(shape.least(), shape.most(), new Vector3f(), most);
            highest = Math.max(highest, scene.item(index).place().isFinite() ? most.y : Float.NaN);
        }
        return highest;
    }
}
