package org.stridelab.runtime.openxr;

import static org.lwjgl.opengl.GL33C.GL_SRGB8;
import static org.lwjgl.opengl.GL33C.GL_SRGB8_ALPHA8;
import static org.lwjgl.openxr.XR10.XR_ERROR_RUNTIME_FAILURE;
import static org.lwjgl.openxr.XR10.XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.openxr.XR10.XR_SWAPCHAIN_USAGE_SAMPLED_BIT;
import static org.lwjgl.openxr.XR10.XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.openxr.XR10.XR_TIMEOUT_EXPIRED;
import static org.lwjgl.openxr.XR10.xrAcquireSwapchainImage;
import static org.lwjgl.openxr.XR10.xrCreateSwapchain;
import static org.lwjgl.openxr.XR10.xrEnumerateSwapchainFormats;
import static org.lwjgl.openxr.XR10.xrEnumerateSwapchainImages;
import static org.lwjgl.openxr.XR10.xrReleaseSwapchainImage;
import static org.lwjgl.openxr.XR10.xrWaitSwapchainImage;
import static org.stridelab.runtime.openxr.XrFailure.check;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.openxr.XrCompositionLayerProjectionView;
import org.lwjgl.openxr.XrFovf;
import org.lwjgl.openxr.XrPosef;
import org.lwjgl.openxr.XrSession;
import org.lwjgl.openxr.XrSwapchain;
import org.lwjgl.openxr.XrSwapchainCreateInfo;
import org.lwjgl.openxr.XrSwapchainImageAcquireInfo;
import org.lwjgl.openxr.XrSwapchainImageBaseHeader;
import org.lwjgl.openxr.XrSwapchainImageOpenGLKHR;
import org.lwjgl.openxr.XrSwapchainImageReleaseInfo;
import org.lwjgl.openxr.XrSwapchainImageWaitInfo;
import org.lwjgl.openxr.XrView;
import org.lwjgl.system.MemoryStack;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.window.EyeCanvas;
import org.stridelab.runtime.window.Window;

/** One eye's swapchain, and its view in the layer that the runtime is given. */
final class Eye implements AutoCloseable {
    private static final long PATIENCE_NANOS = 1_000_000_000;
    private static final int MAX_WAITS = 10;

    private final XrSwapchain swapchain;
    private final int[] textures;
    private final EyeCanvas canvas;
    private final XrPosef pose;
    private final PoseReader poseParts;
    private final XrFovf field;
    private final XrCompositionLayerProjectionView shown;
    private final Camera camera = new Camera();
    private final Vector3f position = new Vector3f();
    private final Quaternionf orientation = new Quaternionf();
    private final IntBuffer index = BufferUtils.createIntBuffer(1);
    private final XrSwapchainImageAcquireInfo acquire =
            XrSwapchainImageAcquireInfo.create().type$Default();
    private final XrSwapchainImageWaitInfo patience =
            XrSwapchainImageWaitInfo.create().type$Default().timeout(PATIENCE_NANOS);
    private final XrSwapchainImageReleaseInfo release =
            XrSwapchainImageReleaseInfo.create().type$Default();

    Eye(
            XrSession session,
            Window window,
            int width,
            int height,
            XrView located,
            XrCompositionLayerProjectionView shown) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            int format = chooseFormat(session, stack);
            XrSwapchainCreateInfo info = XrSwapchainCreateInfo.calloc(stack)
                    .type$Default()
                    .usageFlags(XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT
                            | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT
                            | XR_SWAPCHAIN_USAGE_SAMPLED_BIT)
                    .format(format)
                    .sampleCount(1)
                    .width(width)
                    .height(height)
                    .faceCount(1)
                    .arraySize(1)
                    .mipCount(1);
            PointerBuffer created = stack.mallocPointer(1);
            window.reclaimContext();
            check(xrCreateSwapchain(session, info, created), "xrCreateSwapchain");
            swapchain = new XrSwapchain(created.get(0), session);
            textures = texturesOf(swapchain, stack);
            window.reclaimContext();
            canvas = new EyeCanvas(width, height, format, window.antialiasing());
        }
        pose = located.type$Default().pose();
        poseParts = new PoseReader(pose);
        field = located.fov();
        this.shown = shown.type$Default();
        shown.subImage().swapchain(swapchain).imageRect().extent().set(width, height);
    }

    /** Draws from where the eye was last located. */
    void draw(Window window, Scene scene, float originAboveFloorM) {
        poseParts.read(originAboveFloorM, position, orientation);
        camera.pose().translationRotate(position, orientation);
        camera.setField(
                (float) Math.tan(field.angleLeft()),
                (float) Math.tan(field.angleRight()),
                (float) Math.tan(field.angleDown()),
                (float) Math.tan(field.angleUp()));
        shown.pose(pose).fov(field);
        check(xrAcquireSwapchainImage(swapchain, acquire, index), "xrAcquireSwapchainImage");
        int waits = 0;
        while (check(xrWaitSwapchainImage(swapchain, patience), "xrWaitSwapchainImage") == XR_TIMEOUT_EXPIRED) {
            if (++waits >= MAX_WAITS) {
                throw new XrFailure(XR_ERROR_RUNTIME_FAILURE, "waiting for an image");
            }
        }
        window.reclaimContext();
        canvas.draw(window.renderer(), scene, camera, textures[index.get(0)]);
        window.reclaimContext();
        check(xrReleaseSwapchainImage(swapchain, release), "xrReleaseSwapchainImage");
    }

    /** The swapchain ends with its session. */
    @Override
    public void close() {
        canvas.close();
    }

    private static int chooseFormat(XrSession session, MemoryStack stack) {
        IntBuffer count = stack.ints(0);
        check(xrEnumerateSwapchainFormats(session, count, null), "xrEnumerateSwapchainFormats");
        LongBuffer offered = stack.callocLong(count.get(0));
        check(xrEnumerateSwapchainFormats(session, count, offered), "xrEnumerateSwapchainFormats");
        return IntStream.of(GL_SRGB8_ALPHA8, GL_SRGB8)
                .filter(wanted -> IntStream.range(0, count.get(0)).anyMatch(at -> offered.get(at) == wanted))
                .findFirst()
                .orElseThrow(() -> new SetupException(
                        "The OpenXR runtime offers OpenGL no sRGB images. Update it, or use SteamVR."));
    }

    private static int[] texturesOf(XrSwapchain swapchain, MemoryStack stack) {
        IntBuffer count = stack.ints(0);
        check(xrEnumerateSwapchainImages(swapchain, count, null), "xrEnumerateSwapchainImages");
        XrSwapchainImageOpenGLKHR.Buffer images = XrSwapchainImageOpenGLKHR.calloc(count.get(0), stack);
        images.forEach(XrSwapchainImageOpenGLKHR::type$Default);
        check(
                xrEnumerateSwapchainImages(
                        swapchain, count, XrSwapchainImageBaseHeader.create(images.address(), images.capacity())),
                "xrEnumerateSwapchainImages");
        return images.stream().mapToInt(XrSwapchainImageOpenGLKHR::image).toArray();
    }
}
