package org.stridelab.runtime.locomotion;

import java.util.List;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.physics.BodyConstraint;

/** The participant's body with its technique, jump and gravity, stepped one tick at a time. */
public final class Locomotion implements BodyView {
    private final MovableBody body;
    private final BodyTransformer transformer = new BodyTransformer();
    private final LocomotionProvider technique;
    private final Jump jump;
    private final List<LocomotionProvider> providers;
    private final LocomotionMediator mediator;
    private final Vector3d beforeTravel = new Vector3d();
    private final Vector3d origin = new Vector3d();
    private boolean anchored;
    private boolean keepHeading = true;
    private int holdTicks;

    public Locomotion(Settings settings, BodyConstraint constraint) {
        body = new MovableBody(constraint);
        requireTechnique(settings);
        technique = new ArmSwing(settings);
        Gravity gravity = new Gravity(settings);
        jump = new Jump(settings, gravity);
        providers = List.of(technique, jump, gravity);
        mediator = new LocomotionMediator(providers, transformer);
    }

    public void step(InputFrame input) {
        followHead(input);
        beforeTravel.set(body.groundPoint());
        mediator.advance();
        if (holdTicks > 0) {
            holdTicks--;
            return;
        }
        for (int i = 0; i < providers.size(); i++) {
            providers.get(i).update(input, body, mediator);
        }
        transformer.applyTo(body);
    }

    /** Stands the body at a point, looking along the road. */
    public void placeAt(RoadPoint point) {
        transformer.queue(0, new BodyTransformation.GroundPosition(point.x(), point.y(), point.z()));
        transformer.queue(0, new BodyTransformation.CameraForwardAlignment(point.yaw()));
        transformer.applyTo(body);
        beforeTravel.set(body.groundPoint());
    }

    /** Clears all motion and holds the body still for a while. */
    public void halt(double holdS) {
        for (LocomotionProvider provider : providers) {
            provider.halt();
            mediator.tryEnd(provider);
        }
        holdTicks = Ticks.in(holdS);
    }

    /** Moves the body for a reason of the world's, such as a closed banner. */
    public void push(double dx, double dz) {
        body.move(dx, 0, dz);
    }

    /** After a pause: wherever the head is next, the body stays where it is. */
    public void reanchor() {
        anchored = false;
        providers.forEach(LocomotionProvider::rearm);
    }

    /** After recentring: the same, and the participant goes on facing the same way in the world. */
    public void recentre() {
        reanchor();
        keepHeading = true;
    }

    /** Where the body stood in this tick after its real step, before the providers moved it. */
    public Vector3dc beforeTravel() {
        return beforeTravel;
    }

    public boolean takeJump() {
        return jump.takeJump();
    }

    /** The names of the technique's own channels. */
    public List<String> channels() {
        return technique.channels();
    }

    /** The frame that records a tick's inputs and what became of them. */
    public Frame frame(InputFrame input) {
        int[] values = new int[Channel.COUNT + technique.channels().size()];
        input.copyInto(values);
        body.origin(origin);
        Quaterniondc orientation = body.orientation();
        values[Channel.RIG_X_M.index()] = Frame.quantise(origin.x);
        values[Channel.RIG_Y_M.index()] = Frame.quantise(origin.y);
        values[Channel.RIG_Z_M.index()] = Frame.quantise(origin.z);
        values[Channel.RIG_QX.index()] = Frame.quantise(orientation.x());
        values[Channel.RIG_QY.index()] = Frame.quantise(orientation.y());
        values[Channel.RIG_QZ.index()] = Frame.quantise(orientation.z());
        values[Channel.RIG_QW.index()] = Frame.quantise(orientation.w());
        values[Channel.RIG_SCALE.index()] = Frame.quantise(1);
        values[Channel.SPEED_MPS.index()] = Frame.quantise(speedMps());
        for (int i = Channel.COUNT; i < values.length; i++) {
            values[i] = Frame.quantise(technique.channel(i - Channel.COUNT));
        }
        return new Frame(values);
    }

    @Override
    public Vector3dc groundPoint() {
        return body.groundPoint();
    }

    @Override
    public double gazeYaw() {
        return body.gazeYaw();
    }

    @Override
    public Pose rig() {
        return new Pose(body.origin(origin), body.orientation());
    }

    @Override
    public boolean isGrounded() {
        return body.constraint().isGrounded();
    }

    @Override
    public double speedMps() {
        Vector3dc now = body.groundPoint();
        return Vector3d.length(now.x() - beforeTravel.x, 0, now.z() - beforeTravel.z) / Ticks.SECONDS_EACH;
    }

    private void followHead(InputFrame input) {
        if (!input.isTracked(Device.HEAD)) {
            // The head comes back somewhere else, which is neither a step nor a swing.
            anchored = false;
            technique.rearm();
            return;
        }
        double heading = keepHeading ? body.gazeYaw() : 0;
        body.followHead(input, anchored);
        if (keepHeading) {
            new BodyTransformation.CameraForwardAlignment(heading).apply(body);
        }
        anchored = true;
        keepHeading = false;
    }

    public static void requireTechnique(Settings settings) {
        String name = settings.choice(Catalogue.TECHNIQUE);
        if (!name.equals("arm-swing")) {
            throw new IllegalArgumentException("This station does not have the technique " + name);
        }
    }
}
