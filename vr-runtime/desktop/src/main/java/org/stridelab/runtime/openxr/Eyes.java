package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
import static org.lwjgl.openxr.XR10.XR_ERROR_POSE_INVALID;
import static org.lwjgl.openxr.XR10.XR_ERROR_TIME_INVALID;
import static org.lwjgl.openxr.XR10.XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
import static org.lwjgl.openxr.XR10.XR_VIEW_STATE_ORIENTATION_VALID_BIT;
import static org.lwjgl.openxr.XR10.XR_VIEW_STATE_POSITION_VALID_BIT;
import static org.lwjgl.openxr.XR10.xrEndFrame;
import static org.lwjgl.openxr.XR10.xrEnumerateViewConfigurationViews;
import static org.lwjgl.openxr.XR10.xrLocateViews;
import static org.stridelab.runtime.openxr.XrFailure.check;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.openxr.XrCompositionLayerProjection;
import org.lwjgl.openxr.XrCompositionLayerProjectionView;
import org.lwjgl.openxr.XrExtent2Di;
import org.lwjgl.openxr.XrFrameEndInfo;
import org.lwjgl.openxr.XrSession;
import org.lwjgl.openxr.XrView;
import org.lwjgl.openxr.XrViewConfigurationView;
import org.lwjgl.openxr.XrViewLocateInfo;
import org.lwjgl.openxr.XrViewState;
import org.lwjgl.system.MemoryStack;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.window.Window;

/** Draws both eyes, and ends a frame with them. */
final class Eyes implements AutoCloseable {
    static final int STEREO = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

    private final XrSession session;
    private final TrackingSpace space;
    private final List<Eye> eyes = new ArrayList<>();
    private final String pixels;
    private final XrView.Buffer located = XrView.create(2);
    private final XrViewLocateInfo where =
            XrViewLocateInfo.create().type$Default().viewConfigurationType(STEREO);
    private final XrViewState state = XrViewState.create().type$Default();
    private final IntBuffer count = BufferUtils.createIntBuffer(1);
    private final XrCompositionLayerProjectionView.Buffer views = XrCompositionLayerProjectionView.create(2);
    private final XrCompositionLayerProjection layer =
            XrCompositionLayerProjection.create().type$Default();
    private final PointerBuffer layers = BufferUtils.createPointerBuffer(1);
    private final XrFrameEndInfo end = XrFrameEndInfo.create().type$Default();

    Eyes(Instance instance, XrSession session, TrackingSpace space, Window window, int resolutionPercent) {
        this.session = session;
        this.space = space;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrViewConfigurationView.Buffer sizes = XrViewConfigurationView.calloc(2, stack);
            sizes.forEach(XrViewConfigurationView::type$Default);
            check(
                    xrEnumerateViewConfigurationViews(instance.handle(), instance.system(), STEREO, count, sizes),
                    "xrEnumerateViewConfigurationViews");
            for (int index = 0; index < 2; index++) {
                int width = sizes.get(index).recommendedImageRectWidth() * resolutionPercent / 100;
                int height = sizes.get(index).recommendedImageRectHeight() * resolutionPercent / 100;
                eyes.add(new Eye(session, window, width, height, located.get(index), views.get(index)));
            }
            XrExtent2Di drawn = views.get(0).subImage().imageRect().extent();
            pixels = drawn.width() + "x" + drawn.height();
        }
        layers.put(0, layer.views(views));
        end.environmentBlendMode(XR_ENVIRONMENT_BLEND_MODE_OPAQUE).layers(layers);
    }

    String pixels() {
        return pixels;
    }

    /** Every begun frame is ended, with no layer where there is nothing to show. */
    void endFrame(Window window, Scene scene, long time, boolean wanted) {
        where.space(space.handle());
        layer.space(space.handle());
        boolean drawn = wanted && locate(time);
        for (int index = 0; drawn && index < eyes.size(); index++) {
            eyes.get(index).draw(window, scene, space.originAboveFloorM());
        }
        int result = xrEndFrame(session, end.displayTime(time).layerCount(drawn ? 1 : 0));
        // A runtime can refuse one frame as it wakes up or regains tracking, and take the next.
        if (result != XR_ERROR_TIME_INVALID && result != XR_ERROR_POSE_INVALID) {
            check(result, "xrEndFrame");
        }
        window.reclaimContext();
    }

    @Override
    public void close() {
        eyes.forEach(Eye::close);
    }

    /** As late as can be, so that the prediction is short. */
    private boolean locate(long time) {
        int result = xrLocateViews(session, where.displayTime(time), state, count, located);
        long valid = XR_VIEW_STATE_POSITION_VALID_BIT | XR_VIEW_STATE_ORIENTATION_VALID_BIT;
        return result != XR_ERROR_TIME_INVALID
                && check(result, "xrLocateViews") >= 0
                && (state.viewStateFlags() & valid) == valid;
    }
}
