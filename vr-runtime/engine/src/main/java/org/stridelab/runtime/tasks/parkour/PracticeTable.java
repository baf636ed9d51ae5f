package org.stridelab.runtime.tasks.parkour;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Rail;
import org.stridelab.runtime.task.Trial;
import org.stridelab.runtime.task.Workplace;

/** Things at different heights to learn grabbing on. Nothing here is solid or measured, and what is let go glides home. */
final class PracticeTable implements Workplace {
    enum Kind {
        BALL,
        CUBE,
        KNOB
    }

    /** {@code home} is in the stand's frame, and {@code sizeM} is a radius or half an edge. */
    record Item(Kind kind, Vector3dc home, double sizeM) {}

    static final List<Item> ITEMS = List.of(
            new Item(Kind.BALL, new Vector3d(-0.55, 0.8, -0.5), 0.05),
            new Item(Kind.BALL, new Vector3d(-0.33, 1.4, -0.75), 0.05),
            new Item(Kind.CUBE, new Vector3d(-0.05, 0.8, -0.55), 0.05),
            new Item(Kind.BALL, new Vector3d(0.17, 1.15, -0.72), 0.05),
            new Item(Kind.KNOB, new Vector3d(0.5, 0.88, -0.48), 0.04));

    /** Where the knob's rail ends, in the stand's frame. It starts at the knob's home. */
    static final Vector3dc RAIL_END = new Vector3d(0.5, 1.25, -0.88);

    private static final double SLACK_M = 0.16;
    private static final double HOMING_SHARE = 0.05;
    private static final double NEAR_M = 30;

    private final Trial trial;
    private final Pose stand;
    private final List<Grasp> things = new ArrayList<>();
    private final List<Pose> homes = new ArrayList<>();
    private final MutablePose handPose = new MutablePose();

    /** Ahead of the start and to its right, where it is seen and not in the way. */
    PracticeTable(Course course, Trial trial) {
        this.trial = trial;
        RoadPoint at = course.road().pointAt(course.startAlongM() + 3).toRight(1.6);
        stand = Pose.at(at.x(), at.y(), at.z(), at.yaw() - Math.PI / 4);
        for (Item item : ITEMS) {
            Pose home = new Pose(stand.transform(item.home()), stand.orientation());
            Grasp thing = new Grasp(
                    item.kind() == Kind.CUBE
                            ? Collider.box(new Vector3d(-item.sizeM()), new Vector3d(item.sizeM()))
                            : Collider.ball(item.sizeM()),
                    item.kind() == Kind.KNOB ? new Rail(home.position(), stand.transform(RAIL_END), SLACK_M) : null,
                    false);
            thing.present(home);
            things.add(thing);
            homes.add(home);
        }
    }

    void step(InputFrame input, BodyView body) {
        boolean near = body.groundPoint().distance(stand.position()) < NEAR_M;
        for (Device hand : Device.HANDS) {
            Grasp held = (Grasp) heldBy(hand);
            if (held != null) {
                held.step(hand, body.inWorld(input, hand, handPose), input, trial);
            } else if (near) {
                offerTo(hand, body.inWorld(input, hand, handPose), input);
            }
        }
        for (int i = 0; i < things.size(); i++) {
            things.get(i).glideToward(homes.get(i), HOMING_SHARE);
        }
    }

    /** Input was interrupted. */
    void rearm() {
        things.forEach(Grasp::rearm);
    }

    @Override
    public Pose stand() {
        return stand;
    }

    /** In the order of {@link #ITEMS}. */
    @Override
    public List<? extends Graspable> things() {
        return things;
    }

    private void offerTo(Device hand, MutablePose pose, InputFrame input) {
        for (int i = 0; i < things.size() && heldBy(hand) == null; i++) {
            things.get(i).step(hand, pose, input, trial);
        }
    }
}
