package org.stridelab.runtime.physics;

import static org.assertj.core.api.Assertions.assertThat;

import com.bulletphysics.collision.broadphase.SimpleBroadphase;
import com.bulletphysics.collision.dispatch.CollisionDispatcher;
import com.bulletphysics.collision.dispatch.CollisionObject;
import com.bulletphysics.collision.dispatch.CollisionWorld;
import com.bulletphysics.collision.dispatch.DefaultCollisionConfiguration;
import com.bulletphysics.linearmath.Transform;
import java.util.List;
import java.util.Random;
import javax.vecmath.Vector3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.runtime.locomotion.Contact;
import org.stridelab.runtime.locomotion.Surface;

class RayTest {
    private static final int RAYS = Integer.getInteger("rays", 30_000);

    private static CollisionWorld worldOf(CourseMesh mesh) {
        DefaultCollisionConfiguration configuration = new DefaultCollisionConfiguration();
        CollisionWorld world =
                new CollisionWorld(new CollisionDispatcher(configuration), new SimpleBroadphase(8), configuration);
        Transform identity = new Transform();
        identity.setIdentity();
        mesh.corners().forEach((surface, corners) -> {
            CollisionObject object = new CollisionObject();
            object.setCollisionShape(CollisionScene.shapeOf(corners));
            object.setWorldTransform(identity);
            object.setUserPointer(surface);
            world.addCollisionObject(object);
        });
        return world;
    }

    private static Contact byJBullet(CollisionWorld world, Vector3dc start, Vector3dc end) {
        Vector3f from = new Vector3f((float) start.x(), (float) start.y(), (float) start.z());
        Vector3f to = new Vector3f((float) end.x(), (float) end.y(), (float) end.z());
        CollisionWorld.ClosestRayResultCallback ray = new CollisionWorld.ClosestRayResultCallback(from, to);
        world.rayTest(from, to, ray);
        Vector3f at = ray.hitPointWorld;
        Vector3f normal = ray.hitNormalWorld;
        return ray.hasHit()
                ? new Contact(
                        new Vector3d(at.x, at.y, at.z),
                        new Vector3d(normal.x, normal.y, normal.z).normalize(),
                        (Surface) ray.collisionObject.getUserPointer())
                : null;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parkour", "practice"})
    void everyHitIsJBulletsToTheLastBit(String course) {
        CourseMesh mesh = new CourseMesh(CourseFile.builtIn(course));
        List<Vector3dc> corners =
                mesh.corners().values().stream().flatMap(List::stream).toList();
        CollisionWorld world = worldOf(mesh);
        CollisionScene scene = new CollisionScene(CourseFile.builtIn(course), (surface, triangle) -> {});
        Random chance = new Random(1);
        int hits = 0;
        for (int index = 0; index < RAYS; index++) {
            // Through corners and edges exactly, just beside them, and anywhere near; half of them straight down.
            int corner = chance.nextInt(corners.size() - 1);
            Vector3d through = corners.get(corner)
                    .lerp(corners.get(corner + 1), index % 5 == 0 ? 0 : chance.nextDouble(), new Vector3d())
                    .fma(new double[] {0, 1e-5, 1}[index % 3], direction(chance));
            Vector3d way = index % 2 == 0 ? new Vector3d(0, -1, 0) : direction(chance);
            Vector3d start = new Vector3d(through).fma(-chance.nextDouble(0.01, 2), way);
            Vector3d end = new Vector3d(through).fma(index % 7 == 0 ? 0 : chance.nextDouble(2), way);
            Contact expected = byJBullet(world, start, end);
            assertThat(scene.trace(start, end)).as("ray %d", index).isEqualTo(expected);
            hits += expected == null ? 0 : 1;
        }
        assertThat(hits).isBetween(RAYS / 4, RAYS * 9 / 10);
    }

    private static Vector3d direction(Random chance) {
        return new Vector3d(chance.nextGaussian(), chance.nextGaussian(), chance.nextGaussian()).normalize();
    }
}
