package org.stridelab.runtime.openxr;

import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.lwjgl.openxr.XrPosef;
import org.lwjgl.openxr.XrQuaternionf;
import org.lwjgl.openxr.XrVector3f;

/** The parts of a pose that the runtime fills again and again. Asking the pose for them would make garbage. */
record PoseReader(XrVector3f position, XrQuaternionf orientation) {
    PoseReader(XrPosef pose) {
        this(pose.position$(), pose.orientation());
    }

    void read(float raisedM, Vector3f at, Quaternionf turn) {
        at.set(position.x(), position.y() + raisedM, position.z());
        turn.set(orientation.x(), orientation.y(), orientation.z(), orientation.w());
    }
}
